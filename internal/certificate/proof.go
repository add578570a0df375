package certificate

// An issuer wants a token in public DNS for each name, and people write those records in many ways:
//
//	for_each = { for option in aws_acm_certificate.site.domain_validation_options : option.domain_name => option }
//	name     = tolist(aws_acm_certificate.site.domain_validation_options)[0].resource_record_name
//
// Only the provider knows that attribute. So the judge's view makes one up, with a numbered token for each name, and
// the configuration's own loops, filters and indexes carry the tokens to the records. Each record then shows which name
// it proves and in which zone. A name, its wildcard, and the same name on another certificate share a token, as in ACM.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A token is the index in proofs.names of the name that it proves.
type token int

const tokenFormat = "_proof0f%dx"

var tokenPattern = regexp.MustCompile(`_proof0f(\d{1,9})x`)

type proofs struct {
	names  []name
	tokens map[string]token
	// supposed has the made-up attribute of each certificate.
	supposed map[*lang.Instance]*lang.Thunk
	// unordered has the tokens whose place among their certificate's depends on unknown names.
	unordered map[token]bool
	// records has those that prove each name, and proves the reverse.
	records map[token][]*lang.Instance
	proves  map[*lang.Instance]token
	// strayed has the tokens that go where they cannot be followed, and so may be in any record.
	strayed map[token]bool
	waiters []waiter
}

// A waiter is an instance that waits until a certificate is issued.
type waiter struct {
	instance    *lang.Instance
	certificate target
	use         catalog.CertificateUse
}

func newProofs() proofs {
	return proofs{
		unordered: map[token]bool{},
		records:   map[token][]*lang.Instance{},
		proves:    map[*lang.Instance]token{},
		strayed:   map[token]bool{},
	}
}

func (p *proofs) tokenOf(n name) token {
	return memo.Get(&p.tokens, fmt.Sprint([]rune(n.base())), func() token {
		p.names = append(p.names, n.base())
		return token(len(p.names) - 1)
	})
}

// namesToProve returns none for a certificate that may need no records.
func (j *judge) namesToProve(certificate *lang.Instance) []reading {
	kind := j.facts.CertificateKind(typeOf(certificate))
	if kind == nil || kind.Proof.Attribute == "" || j.MeetsThrough(certificate, kind.Proof.When) != catalog.Yes {
		return nil
	}
	// An engine lists a set of objects in the order of their first field, which is the name.
	names := j.namesOf(certificate)
	slices.SortStableFunc(names, func(a, b reading) int { return slices.Compare(a.name, b.name) })
	return slices.CompactFunc(names, func(a, b reading) bool { return slices.Equal(a.name, b.name) })
}

// supposeProof returns the made-up value of a certificate's proof, and nil for any other attribute.
func (j *judge) supposeProof(instance *lang.Instance, attribute string) lang.Value {
	kind := j.facts.CertificateKind(typeOf(instance))
	if kind == nil || kind.Proof.Attribute != attribute {
		return nil
	}
	return j.Force(memo.Get(&j.supposed, instance, func() *lang.Thunk {
		return lang.Later(func() lang.Value { return j.makeProof(instance, kind.Proof) })
	}))
}

func (j *judge) makeProof(certificate *lang.Instance, proof catalog.Proof) lang.Value {
	names := j.namesToProve(certificate)
	if len(names) == 0 || len(names) > 1 && proof.Name == "" {
		return lang.Anything
	}
	inOrder := len(names) == 1 || lists.All(names, func(r reading) bool { return r.isKnown() })
	list := &lang.List{Provenance: lang.Provenance{Typing: lang.Typing{Structural: true}}}
	for _, read := range names {
		number := j.tokenOf(read.name)
		j.unordered[number] = j.unordered[number] || !inOrder
		if read.secret {
			j.NoteSecret()
		}
		text := fmt.Sprintf(tokenFormat, number)
		var host lang.Value = lang.Text{S: string(read.name)}
		if read.isKnown() {
			text += "." + string(read.base()) + "."
		} else if host = read.value; len(read.name) == 1 {
			// It may be a whole list of names, for one of which this stands.
			host = &lang.Unknown{Term: &lang.Input{Name: text}, Type: cty.String, Filled: true}
		}
		if len(proof.Fields) == 0 {
			return lang.Text{S: text}
		}
		list.Items = append(list.Items, lang.Ready(proofObject(proof, host, lang.Text{S: text})))
	}
	return list
}

func proofObject(proof catalog.Proof, host, token lang.Value) *lang.Object {
	fields := map[string]*lang.Thunk{}
	for _, field := range proof.Fields {
		fields[field] = lang.Ready(token)
	}
	if proof.Name != "" {
		fields[proof.Name] = lang.Ready(host)
	}
	return lang.ObjectOf(fields)
}

// tokensIn returns those in what some values are, or may be, each once.
func (j *judge) tokensIn(values ...lang.Value) (found []token) {
	for _, value := range values {
		for _, origin := range j.Origins(value, lang.Fields) {
			text, _ := lang.TextOf(origin.Value)
			for _, groups := range tokenPattern.FindAllStringSubmatch(text, -1) {
				if number, _ := strconv.Atoi(groups[1]); number < len(j.names) {
					found = append(found, token(number))
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// findRecords notes where each token goes, among all that depends on the certificates.
func (j *judge) findRecords(ahead graph.Dependents) {
	records := j.model.ManagedBlocks(func(r *config.Resource) bool {
		return j.facts.DNSRecord(r.Type) != nil && ahead.Has(r)
	})
	j.forEachInstance(records, func(record *lang.Instance) {
		kind := j.facts.DNSRecord(record.Resource.Type)
		body := j.Body(record)
		tokens := j.tokensIn(slices.Concat(j.At(body, kind.Name), j.At(body, kind.Content))...)
		if len(tokens) == 1 {
			j.records[tokens[0]] = append(j.records[tokens[0]], record)
			j.proves[record] = tokens[0]
		} else {
			j.stray(tokens)
		}
	})
}

// findStrays notes the tokens that go elsewhere. A type that the catalogue lacks may write records too, and so may an
// unread module or a reader of an output.
func (j *judge) findStrays(ahead graph.Dependents) {
	others := j.model.ManagedBlocks(func(r *config.Resource) bool {
		return j.facts.DNSRecord(r.Type) == nil && len(j.facts.CertificateUses(r.Type)) == 0 && ahead.Has(r)
	})
	j.forEachInstance(others, func(other *lang.Instance) { j.stray(j.tokensIn(j.Body(other))) })
	for _, output := range j.Tree().Root.All("output") {
		j.Ask(j.Tree().Root, output, func() { j.stray(j.tokensIn(j.BodyOf(output, j.Root().Top))) })
	}
	for _, call := range j.Tree().UnreadCalls() {
		j.Ask(call.Caller, call.Block, func() {
			for _, s := range j.UnreadScopes(call) {
				j.stray(j.tokensIn(j.BodyOf(call.Block, s)))
			}
		})
	}
}

func (p *proofs) stray(tokens []token) {
	for _, number := range tokens {
		p.strayed[number] = true
	}
}
