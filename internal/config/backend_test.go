package config

import "testing"

func TestStateName(t *testing.T) {
	backend := func(block string) string { return "terraform {\n" + block + "\n}" }
	s3 := backend(`backend "s3" { key = "app" }`)
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"no backend":       {map[string]string{"main.tf": backend("")}, ""},
		"named at init":    {map[string]string{"main.tf": backend(`backend "s3" {}`)}, ""},
		"a key":            {map[string]string{"main.tf": s3, "versions.tf": backend("")}, "app"},
		"a path on a host": {map[string]string{"main.tf": backend("backend \"consul\" {\naddress = \"host\"\npath = \"app\"\n}")}, "app"},
		"a workspace":      {map[string]string{"main.tf": backend("cloud {\nworkspaces { name = \"app\" }\n}")}, "app"},
		"JSON":             {map[string]string{"main.tf.json": `{"terraform": {"backend": {"gcs": {"prefix": "app"}}}}`}, "app"},
		"overridden":       {map[string]string{"main.tf": s3, "a_override.tf": backend(`backend "gcs" { prefix = "new" }`)}, "new"},
	} {
		if got, _ := load(t, test.files).Root.StateName().Text(); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
