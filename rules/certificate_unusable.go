package rules

import (
	"cmp"
	"fmt"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/certificate"
	"tflint-ruleset-lifecycle/internal/config"
)

var certificateUnusable = &Rule{
	Name:    prefix + "certificate_unusable",
	Summary: "A certificate that will never be issued, or that its holder will reject.",
	check: func(p *pass) {
		for _, fault := range certificate.Faults(p.Model) {
			r := fault.Resource
			f := finding{
				severity: errorIf(fault.Certain), about: about(r, string(fault.Kind), fault.Argument.String()),
				at: onHeader(r), byCaller: !r.Module.IsRoot(), onTheseInputs: true, message: p.unusable(fault),
				related: involves(fault.Certificate, "the certificate"),
			}
			if fault.Kind == certificate.Refused {
				f.about = about(r, fault.Argument.String(), fault.Refusal.Problem)
			}
			if fault.Written != nil {
				f.at = p.onArgument(r.Module, fault.Written)
			}
			p.report(f)
		}
	},
}

func (p *pass) unusable(fault certificate.Fault) string {
	who := p.named(fault.Resource)
	given := "a certificate"
	if fault.Certificate != nil {
		given = Beside(fault.Certificate, fault.Resource)
	}
	zone := "a zone"
	if fault.Zone != nil {
		zone = Beside(fault.Zone, fault.Resource)
	}
	name := cmp.Or(fault.Name, "a name")
	switch fault.Kind {
	case certificate.WrongRegion:
		return sentences(fmt.Sprintf("%s is given %s from %s, and takes one only from %s.",
			who, given, cmp.Or(fault.Region, "another region"), neededRegion(fault)), adviseRegion(fault))
	case certificate.NotCovered:
		return fmt.Sprintf("%s serves %s, which %s does not cover, so it is refused. Put the name on the certificate, "+
			"or stop serving it. A wildcard covers just one label below its domain.", who, name, given)
	case certificate.NotAuthorized:
		return fmt.Sprintf("%s is for %s, which nothing in %s is for, so it is never issued. "+
			"Add an authorization and its DNS record for that domain.", who, name, fault.Use.Argument)
	case certificate.NoRecord:
		return fmt.Sprintf("%s has no record for %s of %s, so the validation fails. Write a record for each name, "+
			"with for_each over the certificate's validation options, and list them all.", who, name, given)
	case certificate.PrivateZone:
		return fmt.Sprintf("%s validates %s in %s, which is private, so the certificate is never issued. "+
			"Write the record to the public zone of that domain.", who, given, zone)
	case certificate.OtherZone:
		return fmt.Sprintf("%s validates %s of %s in %s, which is for another domain, so the certificate is never "+
			"issued. Write each name's record to the zone of its own domain.", who, name, given, zone)
	case certificate.Refused:
	}
	if fault.Certificate != nil {
		who = fmt.Sprintf("%s is given %s, which", who, given)
	}
	return fmt.Sprintf("%s %s. %s", who, fault.Refusal.Problem, fault.Refusal.Advice)
}

func neededRegion(fault certificate.Fault) string {
	switch {
	case fault.Use.Region != catalog.OwnRegion:
		return fault.Use.Region
	case fault.Needed != "":
		return "its own, " + fault.Needed
	}
	return "its own"
}

// adviseRegion does not move a certificate, which another holder may have where it is.
func adviseRegion(fault certificate.Fault) string {
	switch given := fault.Certificate; {
	case fault.Use.Records != nil:
		return "Give it the provider and the region of the certificate."
	case given == nil:
		return "Give it one from there."
	case given.Mode != config.Managed:
		return "Look one up through a provider for that region."
	case !given.Module.IsRoot():
		return "Make a second one there, in a module call whose providers are for that region, and give it that."
	}
	return "Make a second one there, with a provider for that region on it and on its validation, and give it that."
}
