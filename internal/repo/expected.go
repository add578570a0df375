package repo

// A usage shows a word, such as the key "prod", and what is wanted is the input that leads to it: "app-prod". No
// function is undone here. A few values are put together from the word and from the operands on its way, and the
// interpreter says which of them gives the word. So a wrong guess can cost an environment, but cannot make one up.

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// expected is a value that the code expects an input to have.
type expected struct {
	value string
	// shown is the value for a message, with * for what is not known or may not be printed.
	shown string
	// word is the part that the code spells out.
	word string
	// partial is set when the rest cannot be told, and value has filler in its place.
	partial bool
	// byKey is set when only the keys of tables and the names of files show it.
	byKey bool
}

// filler stands for a part of a name that the code does not look at.
const filler = "any"

// separators are what names are put together with.
const separators = "-_."

// expectations are those of one configuration about one input.
type expectations struct {
	tree   *config.Tree
	input  input
	inputs config.Inputs
	// static has the input unknown, and statics has it at each value that has been tried.
	static  lang.Static
	statics map[string]lang.Static
	usages  []usage
	tables  []table
}

func expectationsOf(tree *config.Tree, inputs config.Inputs, of input, onlyAliases bool) *expectations {
	e := &expectations{tree: tree, input: of, inputs: inputs}
	e.inputs.Workspace = ""
	if of != theWorkspace {
		e.inputs = withValue(e.inputs, of, cty.DynamicVal)
	}
	// Some repositories keep their tables of environments in a module that has nothing but outputs.
	e.static = lang.NewWithOutputs(tree, e.inputs)
	if onlyAliases {
		e.static = lang.NewStatic(tree, e.inputs)
	}
	seen := map[[2]string]bool{}
	for _, u := range usagesOf(tree, of, onlyAliases) {
		text := [2]string{u.module.Qualify(config.Format(u.text)), config.Format(u.against)}
		if u.kind > inLenientTable && !seen[text] {
			e.usages = append(e.usages, u)
		} else if u.kind <= inLenientTable {
			e.addTable(u, seen[text])
		}
		seen[text] = true
	}
	return e
}

// withValue returns the inputs with a variable set. The value is the code's own, so an address may show it.
func withValue(inputs config.Inputs, variable input, value cty.Value) config.Inputs {
	given := inputs
	inputs.Variables = func(names []string) map[string]cty.Value {
		values := config.Values{string(variable): value}.Pick(names)
		if given.Variables != nil {
			maps.Copy(values, given.Variables(lists.Without(names, func(name string) bool {
				return input(name) == variable
			})))
		}
		return values
	}
	inputs.Tracked = func(name string, value cty.Value) bool {
		return input(name) == variable || given.Tracked != nil && given.Tracked(name, value)
	}
	return inputs
}

// textWith returns what an expression comes to when the input has a value, or "".
func (e *expectations) textWith(value string, module *config.Module, expr hclsyntax.Expression) string {
	static := memo.Get(&e.statics, value, func() lang.Static {
		inputs := e.inputs
		if e.input == theWorkspace {
			inputs.Workspace = value
		} else {
			inputs = withValue(inputs, e.input, cty.StringVal(value))
		}
		return lang.NewStatic(e.tree, inputs)
	})
	text, _ := static.Text(module, expr)
	return text
}

// clue is a word of a usage, and a test of whether a value of the input leads to it.
type clue struct {
	usage
	word    string
	leadsTo func(value string) bool
}

// maxClues bounds the words that are worked back from.
const maxClues = 200

// values returns what the code expects, in order of value.
func (e *expectations) values() []expected {
	clues := e.clues()
	clues = clues[:min(len(clues), maxClues)]
	var whole, partial []expected
	var unsolved []clue
	for _, c := range clues {
		if found, solved := e.solve(c); solved && !found.partial {
			whole = append(whole, found)
		} else if solved {
			partial, unsolved = append(partial, found), append(unsolved, c)
		}
	}
	all := slices.Clone(whole)
	for at, found := range partial {
		// Another usage may have shown the whole name.
		if !slices.ContainsFunc(whole, func(other expected) bool { return unsolved[at].leadsTo(other.value) }) {
			all = append(all, found)
		}
	}
	// Of two with one value, the first is that which a comparison shows, and then that which hides least.
	slices.SortStableFunc(all, func(a, b expected) int {
		return cmp.Or(cmp.Compare(a.value, b.value), count(a.byKey)-count(b.byKey), cmp.Compare(b.shown, a.shown))
	})
	return slices.CompactFunc(all, func(a, b expected) bool { return a.value == b.value })
}

func (e *expectations) clues() []clue {
	var all []clue
	seen := map[[2]string]bool{}
	add := func(u usage, word string, accepts func(text string) bool) {
		all = append(all, clue{u, word, func(value string) bool { return accepts(e.textWith(value, u.module, u.text)) }})
	}
	addEqual := func(u usage, word string) {
		if key := [2]string{u.module.Qualify(config.Format(u.text)), word}; !seen[key] {
			seen[key] = true
			add(u, word, func(text string) bool { return text == word })
		}
	}
	for _, u := range e.usages {
		switch u.kind {
		case compared:
			for _, word := range e.static.Texts(u.module, u.against) {
				addEqual(u, word)
			}
		case searched:
			for _, word := range e.static.Texts(u.module, u.against.(*hclsyntax.FunctionCallExpr).Args[1]) {
				holds := func(value string) bool { return e.textWith(value, u.module, u.against) == "true" }
				all = append(all, clue{u, strings.Trim(word, separators), holds})
			}
		case matched:
			for _, text := range e.static.Texts(u.module, u.against) {
				pattern, err := regexp.Compile(text)
				for _, word := range wordsIn(text) {
					add(u, strings.Trim(word, separators), func(text string) bool { return err == nil && pattern.MatchString(text) })
				}
			}
		default:
			e.filesOf(u, func(word, name string) {
				add(u, word, func(text string) bool { return text != "" && filepath.Clean(e.tree.Path(text)) == name })
			})
		}
	}
	for _, t := range e.tables {
		for _, key := range t.keys {
			if t.isExpected(key, e.tables) {
				addEqual(t.usage, key)
			}
		}
	}
	return all
}

// filesOf calls visit with each tracked file that a usage may read, and the word that its name has for the input.
func (e *expectations) filesOf(u usage, visit func(word, name string)) {
	for _, pattern := range e.tree.PatternsOf(u.module, u.against.(*hclsyntax.FunctionCallExpr), e.inputs) {
		for _, word := range pattern.Fillings(e.tree.Files()) {
			name := pattern.Filled(word)
			isShared := slices.Contains(commonNames, word) || isSample(word)
			if !isShared && e.tree.Files().Tracks(e.tree.Dir, name) {
				visit(word, name)
			}
		}
	}
}

// solve returns the first guess that leads to a clue's word.
func (e *expectations) solve(c clue) (expected, bool) {
	for _, guess := range e.guesses(c) {
		isName := guess.value != "" && strings.Trim(guess.value, separators) == guess.value
		if isName && c.leadsTo(guess.value) {
			guess.word = strings.Trim(c.word, separators)
			guess.byKey = c.kind <= inLenientTable || c.kind == inPath
			return guess, true
		}
	}
	return expected{}, false
}

// guesses puts first those that give the code's operations something to do: if "app-" is trimmed, it was there.
func (e *expectations) guesses(c clue) []expected {
	var guesses []expected
	whole := func(value, shown string) { guesses = append(guesses, expected{value: value, shown: shown}) }
	if !c.changed && c.kind <= compared {
		whole(c.word, c.word)
		return guesses
	}
	words := slices.Compact([]string{strings.ToLower(c.word), c.word})
	for _, word := range words {
		for _, affix := range c.affixes {
			text, _ := e.static.Text(affix.module, affix.expr)
			isSecret := len(e.static.Texts(affix.module, affix.expr)) == 0
			for _, part := range wordsIn(text) {
				shown := part
				if isSecret {
					shown = "*"
				}
				whole(part+word, shown+word)
				whole(word+part, word+shown)
				rest := strings.TrimSuffix(strings.TrimPrefix(word, part), part)
				if rest != word && !isSecret {
					whole(rest, rest)
				}
			}
		}
	}
	for _, word := range words {
		for separator := range strings.SplitSeq(separators, "") {
			for _, form := range []string{"*-#", "#-*", "*-*-#", "*-#-*", "*-*-*-#"} {
				form = strings.ReplaceAll(form, "-", separator)
				guesses = append(guesses, expected{
					value: strings.NewReplacer("*", filler, "#", word).Replace(form),
					shown: strings.Replace(form, "#", word, 1), partial: true,
				})
			}
		}
		whole(word, word)
	}
	return guesses
}
