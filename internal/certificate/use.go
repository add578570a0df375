package certificate

// This file holds a certificate against what its holder asks. An argument may be one of several, as in
//
//	certificate_arn = var.wildcard ? aws_acm_certificate.all.arn : aws_acm_certificate.www.arn
//
// with var.wildcard unknown. It is then at fault only if each of them is.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

func (j *judge) judgeUse(holder *lang.Instance, use catalog.CertificateUse) {
	if j.MeetsThrough(holder, use.When) != catalog.Yes {
		return
	}
	mark := j.log.Mark()
	var given []target
	for _, value := range j.ValuesThrough(holder, use.Argument) {
		options := j.targets(value, j.isCertificate)
		if use.Region != "" && len(options) > 0 {
			j.judgeRegion(holder, use, options, mark)
		}
		given = append(given, options...)
	}
	if len(given) == 0 {
		return
	}
	j.judgeNames(holder, use, given)
	if use.Records != nil && lists.All(given, func(t target) bool { return t.instance == given[0].instance }) {
		j.waiters = append(j.waiters, waiter{holder, given[0], use})
	}
}

// judgeRegion is given the mark in the log from before the options were read.
func (j *judge) judgeRegion(holder *lang.Instance, use catalog.CertificateUse, options []target, mark int) {
	needed := reading{name: literal(use.Region)}
	if use.Region == catalog.OwnRegion {
		var known bool
		if needed, known = j.regionOf(holder, "region"); !known {
			return
		}
	}
	var region reading
	for _, option := range slices.Backward(options) {
		var known bool
		if region, known = j.regionOfTarget(holder, option, mark); !known || region.mayBe(needed.name) {
			return
		}
	}
	j.report(holder, Fault{
		Kind: WrongRegion, Argument: use.Argument, Use: use, Certificate: options[0].resource(),
		Region: region.shown(), Needed: needed.shown(), Certain: use.Verified && lists.All(options, target.isSure),
	})
}

func (t target) isSure() bool { return t.sure }

func (t target) resource() *config.Resource {
	if t.instance == nil {
		return nil
	}
	return t.instance.Resource
}

func (j *judge) regionOfTarget(holder *lang.Instance, t target, mark int) (region reading, known bool) {
	if t.instance != nil {
		argument := j.facts.CertificateKind(typeOf(t.instance)).Region
		if argument == "" {
			return reading{}, false
		}
		return j.regionOf(t.instance, argument)
	}
	// The other parts of a pasted identifier, such as its account, may be unknown.
	pasted := j.reading(holder, func() []lang.Value {
		return []lang.Value{lang.Text{S: j.facts.PastedRegion(j.ShownThrough(t.value).Text)}}
	})
	if len(pasted) == 0 || slices.Contains(pasted[0].name, rune(catalog.Gap[0])) {
		return reading{}, false
	}
	pasted[0].secret = pasted[0].secret || lang.Has(j.log.Since(mark), lang.Secret)
	return pasted[0], true
}

func (j *judge) judgeNames(holder *lang.Instance, use catalog.CertificateUse, given []target) {
	if use.Serves == nil && use.Authorizes == nil {
		return
	}
	var names []reading
	for _, option := range given {
		own := j.coveredBy(option.instance)
		if len(own) == 0 {
			return
		}
		names = append(names, own...)
	}
	reportFirst := func(kind Kind, path catalog.Path, fits func(has, wanted name) bool) {
		for _, wanted := range j.read(holder, path) {
			isFit := func(has reading) bool { return j.Spend(1) || fits(has.name, wanted.name) }
			if !slices.ContainsFunc(names, isFit) {
				j.report(holder, Fault{
					Kind: kind, Argument: path, Use: use, Certificate: given[0].resource(), Name: wanted.shown(),
					Certain: use.Verified && lists.All(given, target.isSure),
				})
				return
			}
		}
	}
	reportFirst(NotCovered, use.Serves, name.mayCover)
	reportFirst(NotAuthorized, use.Authorizes, func(has, wanted name) bool {
		return has.mayBe(wanted.base()) || !wanted.isWildcard() && append(name("*."), has...).mayBe(wanted)
	})
}

// coveredBy returns all the names of a certificate, or none if the source does not show them.
func (j *judge) coveredBy(certificate *lang.Instance) []reading {
	for _, layer := range j.layersOf(certificate) {
		if names := j.namesOf(layer); len(names) > 0 {
			return names
		}
	}
	return nil
}

func (j *judge) judgeRefusal(instance *lang.Instance, row catalog.CertificateRefusal) {
	if j.MeetsThrough(instance, row.When) != catalog.Yes {
		return
	}
	fault := Fault{Kind: Refused, Argument: row.Argument, Refusal: row, Certain: row.Verified}
	if row.Argument == nil {
		// The condition names the faulty argument first.
		fault.Argument = row.When.Paths()[0]
		j.report(instance, fault)
		return
	}
	isWanted := func(typ string) bool { return j.isCertificate(typ) || slices.Contains(row.Given, typ) }
	for _, value := range j.ValuesThrough(instance, row.Argument) {
		options := j.targets(value, isWanted)
		if len(options) > 0 && lists.All(options, func(t target) bool { return j.isRefused(t.instance, row) }) {
			fault.Certificate = options[0].resource()
			fault.Certain = row.Verified && lists.All(options, target.isSure)
			j.report(instance, fault)
		}
	}
}

func (j *judge) isRefused(given *lang.Instance, row catalog.CertificateRefusal) bool {
	cameThrough := row.Through == ""
	for _, layer := range j.layersOf(given) {
		if cameThrough && slices.Contains(row.Given, typeOf(layer)) {
			return j.MeetsThrough(layer, row.Refused) == catalog.Yes
		}
		cameThrough = cameThrough || typeOf(layer) == row.Through
	}
	return false
}
