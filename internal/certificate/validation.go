package certificate

// This file judges the records that proof.go has found. A record may always be kept somewhere else, by hand or by
// another root, so a fault is certain only where a validation lists the records that it goes by. The provider then
// checks that list itself.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

func (j *judge) judgeProofs(certificates []*config.Resource) {
	ahead := j.model.Graph.Ahead(certificates, graph.Possibly)
	j.findRecords(ahead)
	if len(j.records) == 0 || !j.SawAll() {
		return
	}
	// A token that strays can only excuse a fault, and is costly to look for. So that waits until there is a fault.
	before := len(j.faults)
	j.judgeRecords(certificates)
	if len(j.faults) == before {
		return
	}
	j.faults = j.faults[:before]
	j.findStrays(ahead)
	if j.SawAll() {
		j.judgeRecords(certificates)
	}
}

func (j *judge) judgeRecords(certificates []*config.Resource) {
	waiters := map[*lang.Instance][]waiter{}
	for _, w := range j.waiters {
		waiters[w.certificate.instance] = append(waiters[w.certificate.instance], w)
	}
	j.forEachInstance(certificates, func(certificate *lang.Instance) {
		names := j.namesToProve(certificate)
		before := len(j.faults)
		for _, w := range waiters[certificate] {
			j.judgeListed(w, names)
		}
		if len(j.faults) == before {
			j.judgeWritten(certificate, names)
		}
	})
}

// judgeListed holds the names of a certificate against the records that a validation lists, if each is in sight.
func (j *judge) judgeListed(w waiter, names []reading) {
	listed := j.listedBy(w)
	if len(listed) == 0 {
		return
	}
	certificate := w.certificate.instance
	certain := w.use.Verified && w.certificate.sure && w.instance.Sure()
	areEnough := len(listed) >= len(lists.DistinctBy(names, func(r reading) token { return j.tokenOf(r.name) }))
	for _, wanted := range names {
		records := lists.Filter(listed, func(record *lang.Instance) bool {
			return j.Spend(1) || j.mayProve(record, wanted.name, areEnough)
		})
		if len(records) == 0 {
			j.report(w.instance, Fault{
				Kind: NoRecord, Argument: w.use.Records, Use: w.use, Certificate: certificate.Resource,
				Name: wanted.shown(), Certain: certain,
			})
			return
		}
		// A private zone may have a public twin that has the record too.
		number := j.tokenOf(wanted.name)
		hasTwin := j.strayed[number] || len(j.records[number]) > len(records)
		if faults := j.misplaced(records, wanted); faults != nil && (faults[0].Kind == OtherZone || !hasTwin) {
			faults[0].Certificate = certificate.Resource
			faults[0].Certain = certain
			j.report(records[0], faults[0])
		}
	}
}

// listedBy returns the records that a validation may list, or none if it may list anything else.
func (j *judge) listedBy(w waiter) (listed []*lang.Instance) {
	for _, value := range j.ValuesThrough(w.instance, w.use.Records) {
		origins := j.Origins(value, lang.Elements)
		if len(origins) == 0 {
			return nil
		}
		for at, origin := range origins {
			_, proves := j.proves[origin.Instance]
			isWhatItWasSetTo := at > 0 && origins[at-1].Written
			if proves && !origin.Inside {
				listed = append(listed, origin.Instance)
			} else if !isWhatItWasSetTo {
				return nil
			}
		}
	}
	return listed
}

// mayProve reports whether a record may be the one for a name. If the order of the tokens is unknown and there are
// enough records, any may be.
func (j *judge) mayProve(record *lang.Instance, wanted name, areEnough bool) bool {
	return j.names[j.proves[record]].mayBe(wanted.base()) || areEnough && j.isGuessed(record)
}

// isGuessed reports whether a record took its token by a position that the source does not settle.
func (j *judge) isGuessed(record *lang.Instance) bool {
	repetition := record.Resource.Block.Repetition()
	return j.unordered[j.proves[record]] && (repetition == nil || repetition.Name != "for_each")
}

// judgeWritten holds the names of a certificate against all the records of the configuration.
func (j *judge) judgeWritten(certificate *lang.Instance, names []reading) {
	for _, wanted := range names {
		number := j.tokenOf(wanted.name)
		records := j.records[number]
		if j.strayed[number] {
			continue
		}
		if faults := j.misplaced(records, wanted); faults != nil {
			faults[0].Certificate = certificate.Resource
			j.report(records[0], faults[0])
		} else if sibling := j.recordBeside(wanted, names); len(records) == 0 && sibling != nil {
			j.report(sibling, Fault{
				Kind: NoRecord, Argument: j.facts.DNSRecord(sibling.Resource.Type).Name,
				Certificate: certificate.Resource, Name: wanted.shown(),
			})
		}
	}
}

// recordBeside returns a record for another of the names, which was picked by its position and is in a zone that would
// do for this one too. A loop that leaves a name out does so on purpose.
func (j *judge) recordBeside(wanted reading, names []reading) *lang.Instance {
	for _, other := range names {
		for _, record := range j.records[j.tokenOf(other.name)] {
			isPicked := record.Resource.Block.Repetition() == nil && !other.base().mayBe(wanted.base())
			if j.Spend(1) || !isPicked {
				continue
			}
			if _, domain := j.zoneOf(record); wanted.base().isIn(domain) {
				return record
			}
		}
	}
	return nil
}

// misplaced returns a fault for each record of a name, or none if any may be where the issuer looks.
func (j *judge) misplaced(records []*lang.Instance, wanted reading) (faults []Fault) {
	for _, record := range records {
		zone, domain := j.zoneOf(record)
		argument := j.facts.DNSRecord(record.Resource.Type).Zone
		fault := Fault{Argument: argument, Zone: zone.resource(), Name: wanted.shown()}
		switch {
		case j.isPrivate(zone.instance):
			fault.Kind = PrivateZone
		case !j.isGuessed(record) && !wanted.base().mayBeIn(domain):
			fault.Kind = OtherZone
		default:
			return nil
		}
		faults = append(faults, fault)
	}
	return faults
}

func (j *judge) isPrivate(zone *lang.Instance) bool {
	return zone != nil && j.MeetsThrough(zone, j.facts.DNSZone(typeOf(zone)).Private) == catalog.Yes
}

// zoneOf returns where a record is written, and the domain of that, as far as the source shows them.
func (j *judge) zoneOf(record *lang.Instance) (zone target, domain name) {
	isZone := func(typ string) bool { return j.facts.DNSZone(typ) != nil }
	zone = j.only(record, j.facts.DNSRecord(record.Resource.Type).Zone, isZone)
	if zone.instance != nil {
		if domains := j.read(zone.instance, j.facts.DNSZone(typeOf(zone.instance)).Domain); len(domains) == 1 {
			domain = domains[0].name
		}
	} else if text, _ := lang.TextOf(zone.value); slices.Contains(literal(text), '.') {
		// Some providers name a zone by its domain. An identifier has no dots.
		domain = literal(text)
	}
	return zone, domain
}
