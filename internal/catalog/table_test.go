package catalog

import (
	"fmt"
	"strings"
	"testing"
)

func TestTableReadsCRLF(t *testing.T) {
	clients := newTopic("provider\taddress\r\nacme\ta.b,c\r\n", one(readClient))
	expect(t, "client", first(clients.builtin("acme")), &Client{Address: []Path{{"a", "b"}, {"c"}}})
}

func TestMalformedRowIsNamed(t *testing.T) {
	for _, test := range []struct {
		cell, want string
		read       func(row)
	}{
		{"1\t2", "3 cells, want 2", func(row) {}},
		{"1", "no column other", func(r row) { r.text("other") }},
		{"-", "must not be empty", func(r row) { r.require("cell") }},
		{"six", "a whole number", func(r row) { entry{r}.positive("cell") }},
		{"a=1", "not an expression", func(r row) { entry{r}.condition("cell") }},
		{"a == 1 || b == 2", "one argument", func(r row) { entry{r}.setting("cell") }},
		{"never", `"often" or "seldom"`, func(r row) { choice(entry{r}, "cell", replacedIsOften, "") }},
	} {
		t.Run(test.want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "acme_thing") || !strings.Contains(got, test.want) {
					t.Errorf("got %s", got)
				}
			}()
			for r := range table("type\tcell\nacme_thing\t" + test.cell).rows() {
				test.read(r)
			}
		})
	}
}
