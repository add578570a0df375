package explain

// These are the ways out of something that came too early, or went too early.

import (
	"fmt"
	"regexp"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
)

// certificateRefused is for an error that the cloud gives for any fault of a certificate.
func certificateRefused(s *subject) *advice {
	a := found("The cloud refused the certificate that %s was given. It says the same of one that is not issued yet, "+
		"is in the wrong region, or has a key that it does not accept.", s.name())
	if s.site != nil {
		for _, hold := range s.site.now.CertificateHolds() {
			if hold.Holder == s.declared() && s.site.now.Pending(hold) {
				a.found("Its %s does not wait until %s is issued.", hold.Argument, hold.Held.Address())
			}
		}
	}
	return a.do("If the certificate was still pending, apply again once it is issued. Take its ARN from an "+
		"aws_acm_certificate_validation, so that the next one is waited for.", s.command("apply")).
		do("If it is issued, check its region and its key. CloudFront needs us-east-1, " +
			"and a load balancer its own region. Add a second certificate that fits, " +
			"and remove the first in a later apply.")
}

func unknownKeys(s *subject) *advice {
	a := found("A count or a for_each reads a value that is known only after apply. Nothing was applied.")
	command := s.command("apply", "-target=ADDRESS")
	source := "the resource that it reads"
	if s.declared() != nil {
		for _, unknown := range s.site.now.UnknownInstances(model.Planning{}) {
			if first := unknown.Creates(); unknown.Block == s.declared().Block && first != nil {
				source = first.Address()
				command = s.targets(first)
			}
		}
	}
	return a.do("Apply "+source+" alone. Read that plan: the value is also unknown when a live object is "+
		"being replaced.", command).
		do("Apply the rest.", s.command("apply")).
		do("So that it does not return, take the count or the keys from something that is written in the source.")
}

var providerAddress = regexp.MustCompile(`configuration at ?((?:module\.\S+?\.)*provider[.\[]\S+)`)

func noProvider(s *subject) *advice {
	provider := "the provider block"
	if match := providerAddress.FindStringSubmatch(s.text); match != nil {
		provider = match[1]
	}
	return found("The configuration lacks the provider that %s needs. Nothing was applied.", s.name()).
		do(fmt.Sprintf("Put %s back, or write it if it never was. If it was inside a module that was removed, "+
			"put the call back, and take only the resources out.", provider)).
		do("Apply. That deletes each object of that provider which the source no longer has, so "+
			"read the plan.", s.command("apply")).
		do("Remove the provider block only once the state has none of its objects.")
}

// missingEdges returns those that the source shows the object to lack, for its create or for its delete.
func (s *subject) missingEdges(atCreate bool) []model.MissingEdge {
	if s.declared() == nil {
		return nil
	}
	return lists.Filter(s.site.now.MissingEdges(), func(edge model.MissingEdge) bool {
		return edge.Resource == s.declared() && edge.Row.AtCreate == atCreate
	})
}

// missingEdge speaks only if the source lacks the edge, since its errors have many other causes.
func missingEdge(s *subject) *advice {
	edge, lacks := lists.Find(s.missingEdges(false), func(edge model.MissingEdge) bool { return !edge.Row.Locks })
	if !lacks {
		return nil
	}
	return found("%s does not depend on %s. Without an order, %s.",
		s.name(), addressesOf(edge.Needs), edge.Row.Failure).bringBack(s, edge.Needs)
}

// tooEarly is for a create that the cloud refuses until something else is there.
func tooEarly(s *subject) *advice {
	a := found("%s was created before something that it needs was ready, or that is missing altogether.", s.name())
	needed := "what the error names"
	for _, edge := range s.missingEdges(true) {
		needed = addressesOf(edge.Needs)
		a.found("It does not depend on %s.", needed)
	}
	return a.do(fmt.Sprintf("Make it depend on %s, with depends_on.", needed)).
		do("Apply again. What was created meanwhile stays.", s.command("apply"))
}

// lockedOut does the same for a provider that cannot reach its server.
func lockedOut(s *subject) *advice {
	if s.declared() == nil {
		return nil
	}
	isOfProvider := func(l model.Lockout) bool { return l.Provider == s.declared().Provider() }
	lockout, is := lists.Find(s.site.now.Lockouts(), isOfProvider)
	if !is {
		return nil
	}
	return found("Its provider reaches %s through %s, and nothing keeps a destroy from deleting that first.",
		lockout.Server.Address(), addressesOf(lockout.AccessRules)).bringBack(s, lockout.AccessRules)
}

func (a *advice) bringBack(s *subject, needed []*config.Resource) *advice {
	return a.do(fmt.Sprintf("Make %s depend on %s, with depends_on.", s.name(), addressesOf(needed))).
		do("If that was deleted, bring it back alone.", s.targets(needed...)).
		do("Run the same command again. That deletes " + s.loss() + ".")
}
