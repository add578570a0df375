package catalog

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Path names an argument inside nested blocks, outermost first: ["viewer_certificate", "acm_certificate_arn"].
// A step may also be a field of an object argument. The step AnyDepth stands for any number of blocks, or none.
type Path []string

// AnyDepth is the Path step for blocks that nest without limit, as WAF statements do.
const AnyDepth = "**"

// String writes the path as the tables and messages do: viewer_certificate.acm_certificate_arn.
func (p Path) String() string {
	return strings.Join(p, ".")
}

func parsePath(text string) Path {
	if text == "" {
		return nil
	}
	return strings.Split(text, ".")
}

// valid reports whether every step is a name or AnyDepth, and the last a name.
func (p Path) valid() bool {
	isStep := func(step string) bool { return step == AnyDepth || isName(step) }
	return len(p) > 0 && p[len(p)-1] != AnyDepth && lists.All(p, isStep)
}

// isName reports whether a text is an identifier. hcl's scanner is slow, so it is left the few that are not plain.
func isName(text string) bool {
	isPlain := text != "" && text[0] >= '_' && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz_0123456789") == ""
	return isPlain || hclsyntax.ValidIdentifier(text)
}

// leadsTo reports whether other is this path, or inside what it names.
func (p Path) leadsTo(other Path) bool {
	return len(p) <= len(other) && slices.Equal(p, other[:len(p)])
}

// A condition can read another resource than its own, by way of a reference between the two:
//
//	parameter_group_name.referent.family
//	referrer.aws_rds_cluster_instance.cluster_identifier.instance_class
//
// The first is the family of the resource that parameter_group_name refers to. The second is the class of each cluster
// instance whose cluster_identifier refers to this one.

const (
	referentStep = "referent"
	referrerStep = "referrer"
)

// Referent splits a path that goes on into the resource which an argument refers to.
func (p Path) Referent() (argument, rest Path, is bool) {
	at := slices.Index(p, referentStep)
	if at < 1 || at == len(p)-1 {
		return nil, nil, false
	}
	return p[:at], p[at+1:], true
}

// Referrer splits a path that starts from the resources of a type, of which an argument refers to this one.
func (p Path) Referrer() (typ, argument string, rest Path, is bool) {
	if len(p) < 4 || p[0] != referrerStep {
		return "", "", nil, false
	}
	return p[1], p[2], p[3:], true
}

// Own returns the part of a path that is in the resource itself, which may be none.
func (p Path) Own() Path {
	if _, _, _, is := p.Referrer(); is {
		return nil
	} else if argument, _, is := p.Referent(); is {
		return argument
	}
	return p
}
