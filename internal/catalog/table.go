package catalog

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"
)

// table is tab-separated text whose first line names the columns, and whose rows are sorted by their first cell. "-" is
// an empty cell and commas separate the items of a list. Tables are compiled in, so a malformed one is a bug that any
// test meets: reading it panics.
type table string

// row is one line of a table. It is the fields of an entry.
type row struct {
	columns, cells []string
}

func (t table) rows() iter.Seq[row] {
	_, body, _ := strings.Cut(string(t), "\n")
	return t.parse(body)
}

// rowsOf returns the rows of a key. It bisects the text where it lies, and so needs no index.
func (t table) rowsOf(key string) iter.Seq[row] {
	_, body, _ := strings.Cut(string(t), "\n")
	firstFrom := func(start string) int {
		return sort.Search(len(body), func(offset int) bool {
			return body[strings.LastIndexByte(body[:offset], '\n')+1:] >= start
		})
	}
	// A tab ends the key, and a newline is the next character after it.
	return t.parse(body[firstFrom(key+"\t"):firstFrom(key+"\n")])
}

// parse reads some of a table's lines.
func (t table) parse(text string) iter.Seq[row] {
	header, _, _ := strings.Cut(string(t), "\n")
	return func(yield func(row) bool) {
		for line := range strings.Lines(text) {
			r := row{cells(header), cells(line)}
			if len(r.cells) != len(r.columns) {
				panic(fmt.Sprintf("catalog: row %s has %d cells, want %d", r.key(), len(r.cells), len(r.columns)))
			}
			if !yield(r) {
				return
			}
		}
	}
}

// cells splits a line, to which a checkout on Windows may have given CRLF.
func cells(line string) []string {
	return strings.Split(strings.TrimRight(line, "\r\n"), "\t")
}

// key is the first cell: the type or provider that the row is about.
func (r row) key() string {
	return r.cells[0]
}

func (r row) text(column string) string {
	i := slices.Index(r.columns, column)
	if i < 0 {
		panic(fmt.Sprintf("catalog: row %s has no column %s", r.key(), column))
	}
	if r.cells[i] == "-" {
		return ""
	}
	return r.cells[i]
}

func (r row) list(column string) []string {
	text := r.text(column)
	if text == "" {
		return nil
	}
	return strings.Split(text, ",")
}

func (r row) has(column string) bool { return r.text(column) != "" }

func (r row) scalar(column, _ string) (string, bool) { return r.text(column), r.has(column) }

func (row) settings(string) map[string]string { return nil }

func (r row) require(columns ...string) {
	for _, column := range columns {
		if !r.has(column) {
			r.invalid(column, "must not be empty")
		}
	}
}

func (r row) invalid(column, problem string) {
	panic(fmt.Sprintf("catalog: row %s: %s %s", r.key(), column, problem))
}
