package plan

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// differ compares the arguments of an object's two instances as its provider would: by the schema, with defaults filled
// in and sets in any order.
type differ struct {
	*Comparer
	before, after *lang.Instance
	// typ and shape are those of the resource.
	typ   string
	shape *catalog.Shape
	// depth counts the collections that have been entered.
	depth int
	// inFilledBlock is set inside a block that the base does not write, and that the cloud has filled in.
	inFilledBlock bool
}

// maxNesting ends the comparison of a value that holds itself, through a cycle in the configuration.
const maxNesting = 32

func (c *Comparer) differ(before, after *lang.Instance) differ {
	typ := after.Resource.Type
	return differ{Comparer: c, before: before, after: after, typ: typ, shape: c.Now.Catalog.ResourceShape(typ)}
}

// arguments returns the effect of the top-level arguments that can prove a replacement, or else of all the others.
func (d differ) arguments(replacing bool) effect {
	result := d.fields(func(name string) bool { return canReplace(d.Now.Catalog, d.typ, name) == replacing })
	if replacing {
		return result.and(d.renaming())
	}
	return result.and(d.inherited())
}

// fields returns the effect of the top-level arguments that pass a test.
func (d differ) fields(test func(name string) bool) effect {
	before, after := d.Base.Lang.Body(d.before), d.Now.Lang.Body(d.after)
	result := nothing
	for _, name := range union(before.Keys, after.Keys) {
		settled := result.least == Replace && !result.cause.Sometimes
		if !settled && test(name) {
			result = result.and(d.field(catalog.Path{name}, before, after))
		}
	}
	return result
}

// canReplace reports whether some edit of a top-level argument is known to replace an object of a type.
func canReplace(facts *catalog.Catalog, typ, name string) bool {
	isOnIt := func(row catalog.ReplacesWhen) bool { return row.Argument[0] == name }
	return hasReplacingPart(facts.ResourceShape(typ).At(name)) || slices.ContainsFunc(facts.Replacements(typ), isOnIt)
}

func hasReplacingPart(shape *catalog.Shape) bool {
	if shape == nil {
		return false
	}
	for _, child := range shape.Children {
		if hasReplacingPart(child) {
			return true
		}
	}
	edits := []catalog.Replacement{shape.Replaces, shape.Added, shape.Removed}
	return slices.Contains(edits, catalog.Always) || slices.Contains(edits, catalog.WhenUnknown)
}

func union(a, b []string) []string {
	if slices.Equal(a, b) {
		return a
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// field compares what two bodies have under the last name of a path.
func (d differ) field(path catalog.Path, before, after *lang.Object) effect {
	if d.after.Resource.Ignores(path) != nil || d.shape.IsWriteOnly(path...) {
		return nothing
	}
	name := path[len(path)-1]
	old, next := d.Base.Lang.ValueOf(before, name), d.Now.Lang.ValueOf(after, name)
	if d.before.Resource.Ignores(path) != nil {
		// The state may have any value, the new one included.
		return d.changed(path, lang.Unclear)
	}
	if len(path) == 1 && lang.IsNull(old) && !lang.IsAbsent(next) {
		old = d.takenFromProvider(name)
	}
	if shape := d.shape.At(path...); shape != nil && shape.Includes != "" && !lang.IsAbsent(next) {
		old = including(old, before, shape.Includes)
		next = including(next, after, shape.Includes)
	}
	return d.value(path, old, next)
}

// including returns a set with the element that the provider adds to it, from an argument of the same body.
func including(set lang.Value, body *lang.Object, name string) lang.Value {
	added, written := body.Find(name)
	if list, is := set.(*lang.List); is && written {
		return &lang.List{Items: append(slices.Clip(list.Items), added)}
	} else if lang.IsNull(set) && written {
		return &lang.List{Items: []*lang.Thunk{added}}
	}
	return set
}

func (d differ) value(path catalog.Path, before, after lang.Value) effect {
	shape := d.shape.At(path...)
	if lang.IsFailure(before) || lang.IsFailure(after) {
		return d.changed(path, lang.Unclear)
	}
	before = asProviderReads(before, shape)
	after = asProviderReads(after, shape)
	if (lang.IsAbsent(before) || d.inFilledBlock) && !lang.IsAbsent(after) {
		if fill := d.fill(path); fill != nil {
			return d.overFill(path, fill, after)
		} else if d.inFilledBlock {
			return d.changed(path, lang.Unclear)
		}
	}
	if lang.IsAbsent(before) || lang.IsAbsent(after) {
		return d.presence(path, before, after)
	}
	if hasElements(before) && hasElements(after) {
		return d.collections(path, before, after)
	}
	return d.whole(path, before, after)
}

// asProviderReads puts the default for null, and null for an empty string where the provider computes a value.
func asProviderReads(v lang.Value, shape *catalog.Shape) lang.Value {
	switch {
	case shape != nil && shape.Unset == catalog.UnsetDefault && lang.IsNull(v):
		return lang.Text{S: shape.Default}
	case shape.Computed() && shape.Kept && lang.Spells(v, ""):
		return lang.Null{}
	}
	return v
}

// hasElements reports whether a value is a collection whose elements can be listed.
func hasElements(v lang.Value) bool {
	_, known := lang.SizeOf(v)
	return known
}

// presence compares two values of which one at least is absent.
func (d differ) presence(path catalog.Path, before, after lang.Value) effect {
	shape := d.shape.At(path...)
	if shape == nil {
		shape = &catalog.Shape{Added: d.shape.Replacing(path...), Removed: d.shape.Replacing(path...)}
	}
	switch {
	case lang.IsAbsent(before) && lang.IsAbsent(after), lang.IsNull(after) && shape.Kept:
		return nothing
	case lang.IsAbsent(after):
		return d.edited(path, differentIf(d.Base.isSubstantial(before)), shape.Removed)
	}
	if source := d.pending(after); source != nil {
		return d.renewed(path, shape.Added, source)
	}
	// What the provider filled in may be just what is now written.
	filledIn := shape.Unset != catalog.UnsetNull && lang.IsNull(before) && d.shape.At(path...) != nil
	return d.edited(path, differentIf(d.Now.isSubstantial(after) && !filledIn), shape.Added)
}

// isSubstantial reports whether a value of one side is surely not empty, as a document never is.
func (r Revision) isSubstantial(v lang.Value) bool {
	_, how := r.rendered(v)
	return how != nil || encoded(v) != nil || lang.IsSubstantial(r.settled(v))
}

// settled works a value out from the arguments that it reads back from other blocks.
func (r Revision) settled(v lang.Value) lang.Value {
	return r.Lang.Settled(v, func(from *config.Resource, argument string) bool {
		shape := r.Catalog.ResourceShape(from.Type).At(argument)
		keptAsWritten := shape != nil && shape.Overlooks == 0 && from.Ignores([]string{argument}) == nil
		return from.Mode == config.Managed && keptAsWritten
	})
}

func differentIf(surely bool) lang.Verdict {
	if surely {
		return lang.Different
	}
	return lang.Unclear
}

// whole compares two values without going into them.
func (d differ) whole(path catalog.Path, before, after lang.Value) effect {
	shape := d.shape.At(path...)
	if source := d.pending(after); source != nil && !d.ignoresPartOf(path) {
		return d.renewed(path, d.shape.Replacing(path...), source)
	}
	relation := d.Compare(before, after)
	if relation == lang.Unclear {
		before = d.Base.settled(before)
		after = d.Now.settled(after)
		relation = d.Compare(before, after)
	}
	a, wasText := lang.TextOf(before)
	b, isText := lang.TextOf(after)
	if relation == lang.Same || wasText && isText && (shape.Same(a, b) || sameNumber(shape, a, b)) {
		return nothing
	} else if verdict, are := d.documents(path, before, after); are {
		return d.changed(path, verdict)
	} else if wasText && isText {
		return d.changed(path, lang.Different)
	}
	// Only text is sure to differ for the provider when it differs here: elements may be in another order, or ignored.
	exact := shape == nil || shape.Nesting == catalog.Scalar || d.typ == builtinType
	if !exact && (!d.Base.Lang.Always(before, isScalar) || !d.Now.Lang.Always(after, isScalar)) {
		relation = min(relation, lang.Unclear)
	}
	if relation > lang.Unclear && d.mayBeRespelt(shape, before, after) {
		relation = lang.Unclear
	}
	return d.changed(path, relation)
}

// mayBeRespelt reports whether all that is seen to differ between two strings is what the provider overlooks.
func (d differ) mayBeRespelt(shape *catalog.Shape, before, after lang.Value) bool {
	if shape == nil || shape.Overlooks == 0 {
		return false
	}
	a, b := d.Base.Lang.KnownText(before), d.Now.Lang.KnownText(after)
	return a != b && shape.Same(a, b)
}

// isScalar reports whether a value is surely a string, a number or a bool.
func isScalar(v lang.Value) bool {
	if vague, unknown := v.(*lang.Unknown); unknown {
		return vague.Type.IsPrimitiveType() || vague.Filled
	}
	_, isText := lang.TextOf(v)
	return isText
}

func sameNumber(shape *catalog.Shape, a, b string) bool {
	first, errFirst := strconv.ParseFloat(a, 64)
	second, errSecond := strconv.ParseFloat(b, 64)
	return shape != nil && shape.Primitive == cty.Number && errFirst == nil && errSecond == nil && first == second
}

// ignoresPartOf reports whether ignore_changes names something inside the argument, such as one of its tags.
func (d differ) ignoresPartOf(path catalog.Path) bool {
	entries := d.after.Resource.Lifecycle("ignore_changes").Elements()
	isInside := func(entry hclsyntax.Expression) bool { return isUnder(config.Names(entry), path) }
	return slices.ContainsFunc(entries, isInside)
}

// isUnder reports whether a path is another, or leads on from it.
func isUnder(path, start []string) bool {
	return len(path) >= len(start) && slices.Equal(path[:len(start)], start)
}

// renewed is the effect of an argument whose new value is unknown at plan, which providers take for a different one.
func (d differ) renewed(path catalog.Path, replacing catalog.Replacement, source *Object) effect {
	byValues, open := d.byValues(path, replacing)
	if byValues == catalog.WhenUnknown || replacing == catalog.WhenUnknown && open {
		byValues = catalog.Always
	}
	result := d.effectOf(path, lang.Different, byValues, d.holdsInPlace(path))
	result.cause.Through = source
	return result
}

// changed is the effect of an argument that stands in some relation to its old value.
func (d differ) changed(path catalog.Path, relation lang.Verdict) effect {
	return d.edited(path, relation, d.shape.Replacing(path...))
}

// edited is changed for an argument that comes or goes, which may do something else than a new value does.
func (d differ) edited(path catalog.Path, relation lang.Verdict, replacing catalog.Replacement) effect {
	if relation == lang.Same {
		return nothing
	}
	replacing, open := d.byValues(path, replacing)
	return d.effectOf(path, relation, replacing, !open && d.holdsInPlace(path))
}

func (d differ) effectOf(path catalog.Path, relation lang.Verdict, replacing catalog.Replacement, inPlace bool) effect {
	result := effect{least: Update, most: Replace, cause: Cause{Argument: path}}
	switch {
	case replacing == catalog.Always:
		result.least = Replace
	case replacing == catalog.Never, replacing == catalog.WhenUnknown && relation == lang.Different, inPlace:
		result.most = Update
	}
	// An instance that exists only for some inputs may not exist for those that change it.
	result.cause.Sometimes = relation == lang.Sometimes && result.least == Replace && d.after.Sure()
	if relation != lang.Different && !result.cause.Sometimes {
		result.least = NoOp
	}
	return result
}

// holdsInPlace reports whether a path leads to an argument that the catalogue knows a holder to change in place. That
// covers the block around it coming or going, of which the schema may say nothing.
func (d differ) holdsInPlace(path catalog.Path) bool {
	return slices.ContainsFunc(d.Now.Catalog.Holders(d.typ), func(row catalog.Holder) bool {
		shared := min(len(path), len(row.Argument))
		if deep := slices.Index(row.Argument, catalog.AnyDepth); deep >= 0 {
			shared = min(shared, deep)
		}
		return row.InPlace && shared > 0 && slices.Equal(path[:shared], row.Argument[:shared])
	})
}
