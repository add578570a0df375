package repo

import (
	"bytes"
	"io/fs"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
)

// leads are the paths out of a module that its text seems to take. Parsing a large repository costs seconds, and
// skimming it does not, so only the modules with a lead to the right place are parsed.
type leads struct {
	// sources are the local sources that are written out.
	sources []string
	// computed is set when a source is an expression.
	computed bool
	// outside has the first name after "../" in every other path. It has "" for one that is not written out.
	outside []string
}

// leadsOf skims the module in a folder. Its sources are places.
func (r *Repo) leadsOf(dir string) leads {
	return r.leads.Get(dir, func() leads {
		var found leads
		// What cannot be read leads nowhere. Checking the module says why.
		entries, _ := fs.ReadDir(r.Files.FS, dir)
		for _, entry := range entries {
			if config.IsModuleFile(entry.Name()) || config.IsValuesFile(entry.Name()) {
				text, _ := fs.ReadFile(r.Files.FS, path.Join(dir, entry.Name()))
				found.skim(text)
			}
		}
		found.sources, found.outside = distinct(found.sources), distinct(found.outside)
		for i, source := range found.sources {
			found.sources[i] = r.place(r.Files.Name(path.Join(dir, source)))
		}
		return found
	})
}

var (
	sourceArgument = regexp.MustCompile(`^source"?[ \t]*[=:]\s*(?:"([^"$\n]*)")?`)
	moduleHeader   = regexp.MustCompile(`^module(?:[ \t]+"?[\w-]+"?[ \t]*\{|"\s*:)`)
	parentPath     = regexp.MustCompile(`^(?:\.\./)+([^/"$%\s]*)([/"]?)`)
)

// skim adds the leads of one file's text.
func (l *leads) skim(text []byte) {
	sourceStarts := map[int]bool{}
	var written, computed []int
	for at := range occurrences(text, "source") {
		if at > 0 && isWordByte(text[at-1]) {
			continue
		}
		found := sourceArgument.FindSubmatchIndex(text[at:])
		if found == nil {
			continue
		} else if found[2] < 0 {
			computed = append(computed, at)
			continue
		}
		written = append(written, at)
		if source := string(text[at+found[2] : at+found[3]]); config.IsLocalSource(source) {
			l.sources = append(l.sources, path.Clean(strings.ReplaceAll(source, `\`, "/")))
			sourceStarts[at+found[2]] = true
		}
	}
	l.computed = l.computed || len(computed) > 0 && hasComputedCall(text, written, computed)
	for at := range occurrences(text, "../") {
		if sourceStarts[at] || bytes.HasSuffix(text[:at], []byte("../")) {
			continue
		}
		found := parentPath.FindSubmatch(text[at:])
		if whole := len(found[2]) > 0 && string(found[1]) != ".."; whole {
			l.outside = append(l.outside, string(found[1]))
		} else {
			l.outside = append(l.outside, "")
		}
	}
}

// hasComputedCall reports whether a module block seems to have one of the computed sources. Many other blocks have an
// argument of that name, and so may the inputs of a module whose own is written out.
func hasComputedCall(text []byte, written, computed []int) bool {
	for start := range occurrences(text, "module") {
		header := moduleHeader.Find(text[start:])
		if header == nil {
			continue
		}
		// In JSON one key leads to all the calls.
		if bytes.HasSuffix(header, []byte(":")) {
			return true
		}
		nextWritten, _ := slices.BinarySearch(written, start)
		nextComputed, _ := slices.BinarySearch(computed, start)
		if nextComputed < len(computed) &&
			(nextWritten == len(written) || computed[nextComputed] < written[nextWritten]) {
			return true
		}
	}
	return false
}

// mayCall reports whether a file's text is worth parsing for its local calls.
func mayCall(text []byte) bool {
	var found leads
	found.skim(text)
	return found.computed || len(found.sources) > 0
}

func occurrences(text []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(word) {
			next := bytes.Index(text[at:], []byte(word))
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}

func isWordByte(b byte) bool { return b == '_' || 'a' <= b && b <= 'z' }
