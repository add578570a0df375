package config

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
)

func TestBlockAt(t *testing.T) {
	t.Parallel()
	texts := map[string]string{
		"a.tf":        "resource \"x\" \"first\" {\n  a = 11\n  inner {\n    b = 12\n  }\n}\n# remark\nresource \"x\" \"second\" { a = 21 }\n",
		"b.tf.json":   `{"resource": {"x": {"third": {"a": {"b": 31}}}}}`,
		"override.tf": "resource \"x\" \"first\" { c = 13 }\n",
	}
	root := load(t, texts).Root
	for _, test := range []struct{ file, text, want string }{
		{"a.tf", "11", "x.first"},
		{"a.tf", "12", "x.first"},
		{"a.tf", "remark", ""},
		{"a.tf", "second", "x.second"},
		{"a.tf", "21", "x.second"},
		{"b.tf.json", "31", "x.third"},
		{"override.tf", "13", "x.first"},
	} {
		start, got := strings.Index(texts[test.file], test.text), ""
		if block := root.BlockAt(hcl.Range{Filename: test.file, Start: hcl.Pos{Byte: start}, End: hcl.Pos{Byte: start + len(test.text)}}); block != nil {
			got = block.Address()
		}
		if got != test.want {
			t.Errorf("%q in %s is in %q, want %q", test.text, test.file, got, test.want)
		}
	}
}
