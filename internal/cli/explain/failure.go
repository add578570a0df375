package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
)

// operation is what the engine was doing when it failed. The same words mean different things in each: ResourceInUse
// is a holder on a delete, a name that is taken on a create, and an object that is busy on an update.
type operation string

const (
	creating operation = "create"
	updating operation = "update"
	deleting operation = "delete"
	// hanging is a delete that has neither finished nor failed.
	hanging operation = "hang"
	// untold is for an error that does not say, and for a piece of one.
	untold operation = "untold"
)

// failure is one error of a log.
type failure struct {
	unit  string
	lines []string
	// lead is what stood before the message, if that was more than "Error:".
	lead string
	// isPiece is set for words that someone looks up, which may lack the part that tells the operation.
	isPiece bool

	// text is the message on one line, without the source that it quotes. glued is the same with nothing where the
	// lines met, since a terminal wraps them in the middle of a word.
	text, glued string
	// headline is its first line.
	headline string
	during   operation
	// address is empty when the log does not tell. It has no module calls when it is only taken from the block's
	// header.
	address config.Address
	partial bool
	// file is where the block is, from the root module, or "".
	file string
	// object is nil when the log has no other line about it.
	object *object
}

var (
	// The lines that say where an error is, and quote the source and its values.
	placeLine = regexp.MustCompile(`^(?:with \S+\.\S.*,$|on \S.* line \d+|\d+: |\d+:$|├|│|\|)`)

	withAddress   = regexp.MustCompile(`\bwith ?(` + addressPattern + `)(?:,| on \S+ line)`)
	detailAddress = regexp.MustCompile(
		`(?:Resource(?: instance)?|To work with) ?(` + addressPattern + `)(?: \(.*?\))? (?:has|its)`)
	onFile = regexp.MustCompile(`\bon (\S+) line \d+(?:, in (resource|data) "([\w-]+)" "([^"]+)")?`)

	// Of these, the first that an error has tells the operation.
	verbs = regexp.MustCompile(`(?i)(\bcreating/updating|CreateOrUpdate)|` +
		`(\b(?:delet|destr[ou]|remov|detach|terminat|purg|disassociat|releas)|#delete)|` +
		`(\b(?:creat|add(?:ing)?\b|insert|import|authoriz(?:e|ing)\b|put)|#create)|` +
		`(\b(?:updat|modif|chang|setting\b|patch))`)
	operationOfVerb = []operation{untold, deleting, creating, updating}
)

// finish works out what the lines say.
func (f *failure) finish() {
	whole := []string{strings.Join(f.lines, " "), strings.Join(f.lines, "")}
	for _, text := range whole {
		for _, pattern := range []*regexp.Regexp{withAddress, detailAddress} {
			if match := pattern.FindStringSubmatch(text); match != nil && !f.hasAddress() {
				f.setAddress(match[1], "")
			}
		}
	}
	if match := onFile.FindStringSubmatch(whole[0]); match != nil {
		f.file = strings.ReplaceAll(match[1], `\`, "/")
		if !f.hasAddress() && match[2] != "" {
			f.address.Resource = config.Key{Mode: config.Mode(match[2]), Type: match[3], Name: match[4]}
			f.partial = true
		}
	}
	message := slices.Concat(f.lines[:1], slices.DeleteFunc(f.lines[1:], placeLine.MatchString))
	f.text = strings.Join(strings.Fields(strings.Join(message, " ")), " ")
	f.headline = cmp.Or(message...)
	f.glued = strings.Join(message, "")
	f.during = cmp.Or(f.during, operationOf(f.lead+" "+f.text))
}

func operationOf(text string) operation {
	match := verbs.FindStringSubmatch(text)
	if match == nil {
		return untold
	}
	return operationOfVerb[slices.IndexFunc(match[1:], func(verb string) bool { return verb != "" })]
}

func (f *failure) setAddress(text, remark string) {
	f.address, _ = parseAddress(text)
	if remark != "" {
		f.during = deleting
	}
}

func (f *failure) hasAddress() bool { return f.address.Resource.Type != "" }

func (f *failure) mayBeOfDelete() bool { return f.during == deleting || f.during == untold }

func (f *failure) pair(o *object) {
	if o == nil {
		return
	}
	f.object = o
	f.address = o.address
	switch {
	case f.during != untold:
	case o.deleting:
		f.during = deleting
	case o.creating:
		f.during = creating
	}
}

// mentions reports whether the error has a name or an identifier as a whole word. "..." in it stands for any text.
func (f *failure) mentions(name string) bool {
	if start, _, _ := strings.Cut(name, "..."); name == "" || !strings.Contains(f.text+f.glued, start) {
		return false
	}
	word := strings.Replace(regexp.QuoteMeta(name), `\.\.\.`, `\S*`, 1)
	pattern, err := regexp.Compile(`(?:^|[^\w-])` + word + `(?:$|[^\w-])`)
	return err == nil && f.says(pattern)
}

func (f *failure) says(words *regexp.Regexp) bool {
	return words.MatchString(f.text) || words.MatchString(f.glued)
}
