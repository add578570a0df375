// Package git answers what a work tree held at an earlier commit. It asks git's plumbing, and only reads: it runs no
// filter, hook or fetch, and leaves the index and the work tree alone.
package git

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/interrupt"
)

// WorkTree is one checkout. It is safe for concurrent use, and must be closed.
type WorkTree struct {
	top                          string
	objects, ignores, attributes *server
}

// Open returns the work tree whose top folder has that absolute name. Nothing is run until something is asked.
func Open(top string) *WorkTree {
	w := &WorkTree{top: top}
	w.objects = &server{tree: w, arguments: []string{"cat-file", "--batch"}}
	w.ignores = &server{tree: w, arguments: []string{"check-ignore", "--stdin", "-z", "--verbose", "--non-matching"}}
	w.attributes = &server{tree: w, arguments: append([]string{"check-attr", "--stdin", "-z"}, rewritingAttributes...)}
	return w
}

// Close ends the processes that answered.
func (w *WorkTree) Close() {
	for _, running := range []*server{w.objects, w.ignores, w.attributes} {
		running.mutex.Lock()
		running.stop()
		running.mutex.Unlock()
	}
}

// hookVariables tell git which repository a hook runs for. They would point every work tree at that one, and make git
// take the current folder for its top.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}

// pathspecVariables change the meaning of the paths that git is asked about.
var pathspecVariables = []string{
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// Environ returns the environment for a program that runs git on any repository.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(hookVariables, name) || slices.Contains(pathspecVariables, name)
	})
}

func (w *WorkTree) command(arguments ...string) *exec.Cmd {
	command := exec.Command("git", append([]string{"-c", "core.fsmonitor=false"}, arguments...)...)
	command.Dir = w.top
	command.Env = Environ()
	// A git that is too old for GIT_NO_LAZY_FETCH is still left with no protocol to fetch by.
	command.Env = append(command.Env,
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0", "GIT_FLUSH=1",
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(w.top))
	return command
}

func output(command *exec.Cmd) (string, error) {
	stdout, stderr, err := interrupt.Output(command)
	if err != nil {
		err = explained(err, stderr)
	}
	return strings.TrimSuffix(stdout, "\n"), err
}

// explained prefers git's own words, which often have the cure, to an exit status.
func explained(err error, stderr string) error {
	if said := strings.Fields(stderr); len(said) > 0 {
		return fmt.Errorf("git: %s", strings.TrimPrefix(strings.Join(said, " "), "fatal: "))
	}
	return err
}

// server is a git command that answers one question after another, so that a run starts it only once.
type server struct {
	tree      *WorkTree
	arguments []string

	mutex     sync.Mutex
	command   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
	stderr    bytes.Buffer
}

// ask sends a question, and lets read take its answer. git exits on some questions, so after an error it starts afresh.
func (s *server) ask(question string, read func(*bufio.Reader) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.command == nil {
		if err := s.start(); err != nil {
			return err
		}
	}
	_, err := io.WriteString(s.questions, question)
	if err == nil {
		err = read(s.answers)
	}
	if err != nil {
		s.stop()
		return explained(err, s.stderr.String())
	}
	return nil
}

func (s *server) start() error {
	command := s.tree.command(s.arguments...)
	s.stderr.Reset()
	command.Stderr = &s.stderr
	questions, err := command.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := interrupt.Start(command); err != nil {
		return err
	}
	s.command, s.questions, s.answers = command, questions, bufio.NewReader(answers)
	return nil
}

func (s *server) stop() {
	if s.command == nil {
		return
	}
	_ = s.questions.Close()
	// git cannot exit while it has more to say. Whatever went wrong has been reported to the one who asked.
	_, _ = io.Copy(io.Discard, s.answers)
	_ = interrupt.Wait(s.command)
	s.command = nil
}
