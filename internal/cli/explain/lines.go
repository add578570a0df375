package explain

// A log has passed through other programs by the time that someone copies it, and each has added to its lines:
//
//	2026-03-01T10:00:02.1Z 10:00:02.100 STDERR [live/app] tofu: ␛[31m│␛[0m Error: deleting ...␍
//
// This file takes those additions off, and turns JSON lines into the text that the engine would have printed. All that
// is kept of them is the Terragrunt unit, since the lines of several units are mixed in one log.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// line is one line as the engine printed it, without its box.
type line struct {
	text string
	// unit is the folder of the Terragrunt unit that printed it, or "".
	unit string
}

// boxEdge is the text of a line that opens or closes an error's box.
const boxEdge = "╵"

var (
	// The escape character may have been lost, or spelt out, on the way.
	colour = regexp.MustCompile(
		`(?:\x1b|\^\[|␛|\x{FFFD}|\\u001b|\\x1b|\\033)\[[0-9;?]*[A-Za-z]|\[[0-9]{1,2}(?:;[0-9]+)*m`)

	terragruntPrefix = regexp.MustCompile(
		`^(?:STDOUT|STDERR|ERROR|WARN|INFO) +(?:\[([^\]]+)\] )?(?:(?:tofu|terraform)[\w.]*: ?)?`)
	ciPrefix = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`(?:[^\t]+\t){2}\x{FEFF}?\d{4}-\S+Z`, // gh run view --log
		`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?(?: \d\d[OE]\+?)?`,
		`\[[^\]]*\]`,
		`##\[error\]|::error::`,
		`Step #\d+(?: - "[^"]*")?:`, // Cloud Build
		"[>`]+",                     // Markdown
	}, "|") + `)\s*`)
)

// linesOf returns the lines of a log.
func linesOf(log string) []line {
	var lines []line
	for raw := range strings.FieldsFuncSeq(log, func(char rune) bool { return char == '\n' || char == '\r' }) {
		lines = appendLine(lines, raw, "")
	}
	return lines
}

func appendLine(lines []line, raw, unit string) []line {
	text := strings.TrimSpace(raw)
	if strings.Contains(text, "[") {
		text = strings.TrimSpace(colour.ReplaceAllString(text, ""))
	}
	text, named := withoutPrefixes(text)
	unit = cmp.Or(named, unit)
	if record, is := jsonIn(raw, text); is {
		for inner := range strings.Lines(record.text()) {
			lines = appendLine(lines, inner, cmp.Or(record.Unit, unit))
		}
		return lines
	}
	// Whatever stands before the box is a prefix, known or not.
	if at := strings.IndexAny(text, "╷│╵"); at >= 0 {
		inside, isSide := strings.CutPrefix(text[at:], "│")
		text = strings.TrimSpace(inside)
		if !isSide {
			text = boxEdge
		}
	}
	if text == "" {
		return lines
	}
	return append(lines, line{text, unit})
}

func withoutPrefixes(text string) (rest, unit string) {
	for {
		if match := terragruntPrefix.FindStringSubmatch(text); match != nil {
			unit = match[1]
			text = strings.TrimSpace(text[len(match[0]):])
		} else if prefix := ciPrefix.FindString(text); prefix != "" {
			text = text[len(prefix):]
		} else {
			return text, unit
		}
	}
}

// jsonRecord is a line of an engine's -json, or of Terragrunt's --log-format=json.
type jsonRecord struct {
	Message    string `json:"@message"`
	Diagnostic *struct {
		Detail, Address string
		Range           struct {
			Filename string
			Start    struct{ Line int }
		}
		Snippet struct{ Context string }
	}

	Forwarded string `json:"msg"`
	Unit      string `json:"working-dir"`
}

// jsonIn decodes the raw line, since its strings may spell colours that only decoding makes safe to take out.
func jsonIn(raw, bare string) (record jsonRecord, is bool) {
	if !strings.HasPrefix(bare, "{") {
		return record, false
	}
	_, body, _ := strings.Cut(raw, "{")
	err := json.Unmarshal([]byte("{"+body), &record)
	return record, err == nil && record.Message+record.Forwarded != ""
}

func (r jsonRecord) text() string {
	d := r.Diagnostic
	if d == nil {
		return r.Message + r.Forwarded
	}
	lines := []string{r.Message}
	if d.Address != "" {
		lines = append(lines, "with "+d.Address+",")
	}
	if d.Range.Filename != "" {
		lines = append(lines,
			fmt.Sprintf("on %s line %d, in %s:", d.Range.Filename, d.Range.Start.Line, d.Snippet.Context))
	}
	return strings.Join(append(lines, d.Detail, boxEdge), "\n")
}
