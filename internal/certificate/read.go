package certificate

// This file reads what the judge needs out of arguments: names, regions, and the resources that they refer to.

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// A reading is a name or a region, as one argument gives it.
type reading struct {
	name
	value  lang.Value
	secret bool
}

var plainName = regexp.MustCompile(`^[a-z0-9*._-]{1,253}$`)

// shown returns the text for a message, or "" if it is unknown or may not be printed.
func (r reading) shown() string {
	if text := string(r.name); !r.secret && r.isKnown() && plainName.MatchString(text) {
		return text
	}
	return ""
}

// read returns the names that an instance has at some paths. A list that is unknown is one unknown name.
func (j *judge) read(instance *lang.Instance, paths ...catalog.Path) []reading {
	return j.reading(instance, func() (values []lang.Value) {
		for _, path := range paths {
			values = append(values, j.ValuesThrough(instance, path)...)
		}
		return values
	})
}

// reading spells some values of an instance, and notes whether a secret went into them.
func (j *judge) reading(instance *lang.Instance, values func() []lang.Value) (found []reading) {
	mark := j.log.Mark()
	for _, value := range values() {
		if spelt := j.spell(value); len(spelt) > 0 {
			found = append(found, reading{name: spelt, value: value})
		}
	}
	secret := lang.Has(j.log.Since(mark), lang.Secret) || j.hasSecretKey(instance) || j.Tree().HasWithheld()
	for at := range found {
		found[at].secret = secret
	}
	return found
}

// hasSecretKey reports whether each.key or each.value may bring a secret to an instance, which leaves no note.
func (j *judge) hasSecretKey(instance *lang.Instance) bool {
	mark := j.log.Mark()
	block := instance.Resource.Block
	for s := instance.Scope; s != nil; s = s.In.Caller {
		if repetition := block.Repetition(); repetition != nil && repetition.Name == "for_each" {
			j.Repeat(repetition, s.In.Top)
		}
		if module := s.In.Module; !module.IsRoot() {
			block = module.Call.Block
		}
	}
	return lang.Has(j.log.Since(mark), lang.Secret)
}

func (j *judge) spell(value lang.Value) (spelt name) {
	for _, part := range j.PartsThrough(value) {
		if text, known := lang.TextOf(part); known {
			spelt = append(spelt, name(strings.ToLower(text))...)
		} else if number := j.number(part); number > 0 {
			spelt = append(spelt, rune(-number))
		} else {
			j.strangers++
			spelt = append(spelt, math.MinInt32+j.strangers)
		}
	}
	return spelt.trimmed()
}

// namesOf returns the names that a certificate's own arguments give.
func (j *judge) namesOf(certificate *lang.Instance) []reading {
	names := j.read(certificate, j.facts.CertificateKind(typeOf(certificate)).Names...)
	for at, read := range names {
		if !slices.Contains(read.name, '=') {
			continue
		}
		// It is a subject, such as "CN=www.example.com, O=Example".
		_, common, found := strings.Cut(string(read.name), "cn=")
		if common, _, _ = strings.Cut(common, ","); found && read.isKnown() {
			names[at].name = literal(strings.TrimSpace(common))
		} else {
			names[at].name = j.spell(lang.Anything)
		}
	}
	return names
}

// regionOf returns an instance's argument, or else the one of that name in its provider block.
func (j *judge) regionOf(instance *lang.Instance, argument string) (region reading, known bool) {
	found := j.read(instance, catalog.Path{argument})
	if len(found) == 0 {
		found = j.reading(instance, func() []lang.Value { return []lang.Value{j.ProviderArgument(instance, argument)} })
	}
	if len(found) != 1 || !found[0].isKnown() || slices.Contains(found[0].name, '/') {
		return reading{}, false
	}
	return found[0], true
}

// A target is one thing that an argument may refer to: an instance, or else a value.
type target struct {
	instance *lang.Instance
	value    lang.Value
	// sure is false when an unknown condition may leave the argument without it.
	sure bool
}

// maxTargets bounds the search for them. A value that has more is unknown.
const maxTargets = 64

// targets returns all that a value can be, apart from nothing. It goes through unknown choices and through what other
// resources pass on, as a validation does its certificate's ARN, and stops at an instance of a wanted type.
func (j *judge) targets(value lang.Value, isWanted func(typ string) bool) (found []target) {
	queue := []target{{value: value, sure: true}}
	for at := 0; at < len(queue); at++ {
		if len(queue) > maxTargets {
			return []target{{value: lang.Anything}}
		}
		next := queue[at]
		next.value = withoutPrefix(next.value)
		attribute, isAttribute := lang.TermOf[*lang.Attribute](next.value)
		choice, isChoice := lang.TermOf[*lang.Choice](next.value)
		written, isPassedOn := j.ReadBack(next.value)
		switch {
		case isAttribute && isWanted(typeOf(attribute.Of)):
			found = append(found, target{instance: attribute.Of, sure: next.sure && attribute.Of.Sure()})
		case isChoice:
			for _, option := range j.Options(choice) {
				queue = append(queue, target{value: option.Value, sure: next.sure && choice.By.Op == lang.OpFallback})
			}
		case isPassedOn:
			queue = append(queue, target{value: written, sure: next.sure})
		case !lang.IsNull(next.value) && !lang.Spells(next.value, ""):
			found = append(found, next)
		}
	}
	return found
}

// withoutPrefix returns the id in "//service/${certificate.id}", which names the same object.
func withoutPrefix(value lang.Value) lang.Value {
	parts := lang.PartsOf(value)
	if len(parts) != 2 {
		return value
	}
	prefix, _ := lang.TextOf(parts[0])
	if id, is := lang.TermOf[*lang.Attribute](parts[1]); is && id.Name == "id" && strings.HasSuffix(prefix, "/") {
		return parts[1]
	}
	return value
}

func (j *judge) isCertificate(typ string) bool { return j.facts.CertificateKind(typ) != nil }

// maxLayers bounds a chain of certificates that are made from one another, which may be a cycle.
const maxLayers = 8

// layersOf returns a certificate and then what it is made from, such as a self-signed one and its key. It ends before
// one whose arguments may not describe it.
func (j *judge) layersOf(instance *lang.Instance) (layers []*lang.Instance) {
	for instance != nil && len(layers) < maxLayers {
		kind := j.facts.CertificateKind(typeOf(instance))
		if kind == nil {
			return append(layers, instance)
		} else if j.MeetsThrough(instance, kind.Unless) != catalog.No {
			break
		}
		layers = append(layers, instance)
		instance = j.only(instance, kind.Wraps, j.isCertificate).instance
	}
	return layers
}

// only returns the one target of an argument, or the zero target if it has none or several.
func (j *judge) only(instance *lang.Instance, path catalog.Path, isWanted func(string) bool) target {
	var found []target
	for _, value := range j.ValuesThrough(instance, path) {
		found = append(found, j.targets(value, isWanted)...)
	}
	differs := func(t target) bool { return t.instance == nil || t.instance != found[0].instance }
	if len(found) == 0 || slices.ContainsFunc(found[1:], differs) {
		return target{}
	}
	return found[0]
}
