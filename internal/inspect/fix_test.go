package inspect

import (
	"path/filepath"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/rules"
)

func TestAFixInACalledModule(t *testing.T) {
	const root = `module "m" { source = "../child" }`
	const child = `
resource "aws_iam_server_certificate" "site" { name_prefix = "site" }
resource "aws_lb_listener" "site" { certificate_arn = aws_iam_server_certificate.site.arn }`
	name := filepath.Join("child", "main.tf")
	for _, test := range []struct {
		name            string
		mayWrite, crash bool
		fixed           bool
	}{
		{"is made", true, false, true},
		{"that is barred", false, false, false},
		{"after which a rule crashes in the caller", true, true, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			top := moduleOf(t, nil, files{"root/main.tf": root, "child/main.tf": child})
			top.Crashed = func(string, []byte) {}
			fixer := Fixer{Repo: top.Repo, Workers: 1, MayWrite: func(string) bool { return test.mayWrite }}
			fixer.Review = func(module repo.Module, texts Texts) *Review {
				reader := top
				reader.Source.Dir = module.Dir
				reader.Rules = top.Rules.recommended()
				if test.crash && module.Dir == "root" && texts[name] != nil {
					// A rule that has no check panics.
					reader.Rules.Enabled = append(reader.Rules.Enabled, &rules.Rule{})
				}
				return reader.ReviewWith(texts)
			}
			repair := fixer.RepairAll([]repo.Module{top.Repo.At("child")})
			fixed := strings.Contains(string(repair.Texts[name]), "create_before_destroy = true")
			if fixed != test.fixed || len(repair.Fixed)+len(repair.Barred)+len(repair.Unsafe) != 1 {
				t.Errorf("got %+v", repair)
			}
		})
	}
}
