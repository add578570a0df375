package plan

// Providers compare documents by what they mean: "Action": "a" is "Action": ["a"] in a policy, and the order of a
// container's variables is no change. Two documents are the same only by what the catalogue knows the provider to
// overlook. They are different only by what no provider would: a value that is not empty, or an element that the other
// lacks in any order. All between is unclear.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// documents compares two values that are not plainly the same, and reports whether both are documents.
func (d differ) documents(path catalog.Path, before, after lang.Value) (lang.Verdict, bool) {
	shape := d.shape.At(path...)
	how := d.Now.Catalog.Document(d.typ, path)
	overlooksLayout := how != nil || shape != nil && shape.Overlooks&catalog.Layout != 0
	if shape == nil || !overlooksLayout && shape.Replaces == catalog.Always || d.typ == builtinType {
		return lang.Unclear, false
	}
	old, wasDocument := documentOf(before)
	next, isDocument := documentOf(after)
	if !wasDocument && !isDocument {
		var wasRendered, isRendered *catalog.Document
		old, wasRendered = d.Base.rendered(before)
		next, isRendered = d.Now.rendered(after)
		if wasRendered == nil || isRendered == nil {
			return lang.Unclear, false
		}
		overlooksLayout = how != nil && how.Unordered(catalog.AnyKey)
		how = isRendered
	} else if !wasDocument || !isDocument {
		return lang.Unclear, false
	}
	verdict := documentDiffer{d, how}.nodes(catalog.TopKey, old, next)
	if !overlooksLayout {
		verdict = max(verdict, lang.Unclear)
	}
	return verdict, true
}

type documentDiffer struct {
	differ
	// how is nil when nothing is known of the provider's way.
	how *catalog.Document
}

// nodes compares what two documents have under a key.
func (d documentDiffer) nodes(key string, before, after lang.Value) lang.Verdict {
	d.depth++
	_, wasList := before.(*lang.List)
	_, isList := after.(*lang.List)
	old, wasObject := before.(*lang.Object)
	next, isObject := after.(*lang.Object)
	switch {
	case d.depth > maxNesting || d.Now.Lang.Spend(1):
		return lang.Unclear
	case wasList || isList:
		verdict := d.items(key, d.Base.listed(before), d.Now.listed(after))
		if wasList != isList && (d.how == nil || !d.how.Unordered(catalog.AnyKey)) {
			return max(verdict, lang.Unclear)
		}
		return verdict
	case wasObject && isObject:
		return d.objects(old, next)
	case wasObject || isObject:
		// In a policy, the principal "*" is {"AWS": "*"}.
		return lang.Unclear
	}
	return d.leaves(before, after)
}

// listed returns the elements of a list, and any other value as the only one.
func (r Revision) listed(v lang.Value) []lang.Value {
	if list, is := v.(*lang.List); is {
		return r.Lang.ForceAll(list.Items)
	}
	return []lang.Value{v}
}

func (d documentDiffer) leaves(before, after lang.Value) lang.Verdict {
	a, wasText := lang.TextOf(before)
	b, isText := lang.TextOf(after)
	if wasText && isText && a != b && strings.EqualFold(a, b) {
		return lang.Unclear
	}
	verdict := d.Compare(before, after)
	if verdict == lang.Unclear {
		verdict = d.Compare(d.Base.settled(before), d.Now.settled(after))
	}
	if verdict == lang.Different && d.Base.Lang.Always(before, isScalar) && d.Now.Lang.Always(after, isScalar) {
		return verdict
	}
	return min(verdict, lang.Unclear)
}

func (d documentDiffer) objects(before, after *lang.Object) lang.Verdict {
	verdict := lang.Same
	for _, key := range union(before.Keys, after.Keys) {
		switch old, next := d.Base.Lang.ValueOf(before, key), d.Now.Lang.ValueOf(after, key); {
		case !lang.IsNull(old) && !lang.IsNull(next):
			verdict = max(verdict, d.nodes(key, old, next))
		case !lang.IsNull(old):
			verdict = max(verdict, d.oneSided(key, d.Base, old, after))
		case !lang.IsNull(next):
			verdict = max(verdict, d.oneSided(key, d.Now, next, before))
		}
		if verdict == lang.Different {
			break
		}
	}
	return verdict
}

// oneSided compares what only one document has under a key with leaving it out, as the other object does.
func (d documentDiffer) oneSided(key string, side Revision, v lang.Value, other *lang.Object) lang.Verdict {
	for _, respelt := range other.Keys {
		if d.Now.Lang.Spend(1) || respelt != key && strings.EqualFold(respelt, key) {
			return lang.Unclear
		}
	}
	if d.how == nil {
		return differentIf(d.saysSomething(side, v))
	}
	implied, hasDefault := d.how.Implied[key]
	text, known := lang.TextOf(v)
	list, isList := v.(*lang.List)
	switch {
	case hasDefault && known && text == implied, isList && len(list.Items) == 0:
		return lang.Same
	case hasDefault:
		return differentIf(known && implied != catalog.AnyKey)
	}
	return differentIf(d.saysSomething(side, v))
}

// saysSomething reports whether a part of a document surely has a value in it that is not empty.
func (d documentDiffer) saysSomething(side Revision, v lang.Value) bool {
	if !hasElements(v) {
		return side.isSubstantial(v)
	}
	d.depth++
	says := func(entry lang.Entry) bool { return d.saysSomething(side, side.Lang.Force(entry.Item)) }
	return d.depth <= maxNesting && !side.Lang.Spend(1) && slices.ContainsFunc(side.Lang.Entries(v), says)
}

func (d documentDiffer) items(key string, before, after []lang.Value) lang.Verdict {
	inOrder := lang.Unclear
	if len(before) == len(after) {
		inOrder = lang.Same
		for at := range before {
			inOrder = max(inOrder, d.nodes(key, before[at], after[at]))
		}
	}
	unordered := d.how != nil && d.how.Unordered(key)
	orderCounts := d.how != nil && !unordered
	if inOrder == lang.Same || len(before) == len(after) && (orderCounts || len(before) == 1) {
		return inOrder
	}
	compare := func(old, next lang.Value) lang.Verdict { return d.nodes(key, old, next) }
	farthest := d.farthest(before, after, compare, d.saysSomething)
	if farthest == lang.Different || farthest == lang.Same && unordered && len(before) == len(after) {
		return farthest
	}
	return lang.Unclear
}
