package cli

import (
	"strings"
	"testing"
)

const queue = `resource "aws_sqs_queue" "q" { name = "jobs" }`

func TestGraphDrawsANewModuleAsCreated(t *testing.T) {
	got := forecastOfChange(t, files{"README.md": ""}, files{"main.tf": queue}, "graph", "--changed")
	if !strings.Contains(got, "aws_sqs_queue.q<br>CREATED") {
		t.Error(got)
	}
}

func TestGraphDoesNotCallUnchangedWhatItCouldNotCompare(t *testing.T) {
	const unchanged = "has changed since the base"
	noBase := plain(t, files{"main.tf": queue}).cli(t, "graph", "--changed")
	noBase.expect(t, exitError, "--changed needs a git commit")

	forecastOfChange(t, files{"main.tf": "locals {"}, files{"main.tf": queue}, "graph")
	brokenBase := workspace{"."}.cli(t, "graph", "--changed", "--base=main")
	brokenBase.expect(t, exitClean, "Not judged: the module. It does not load in the base")
	if strings.Contains(noBase.Stderr+brokenBase.Stderr, unchanged) {
		t.Error(noBase, brokenBase)
	}
}
