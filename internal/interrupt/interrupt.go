// Package interrupt answers what happens on Ctrl-C or SIGTERM: the program ends at once, whatever it is doing.
//
// Nothing is asked to stop, since a search or a read from a pipe would not hear. What needs care goes through this
// package: files that are being replaced are finished first, child processes are ended, and scratch folders are deleted.
package interrupt

import (
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"sync"
	"syscall"
)

var (
	// ending is held by work that must not be cut short. A signal takes it and never gives it back.
	ending   sync.Mutex
	children = map[*os.Process]bool{}
	scratch  = map[string]bool{}
)

// notified returns the signals that ask the program to end.
func notified() chan os.Signal {
	signals := make(chan os.Signal, 1)
	for _, watched := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		// Whoever started the program, such as nohup, may have asked that it carry on.
		if !signal.Ignored(watched) {
			signal.Notify(signals, watched)
		}
	}
	return signals
}

// statusAfter is what a shell reports of a program that a signal has ended.
func statusAfter(number syscall.Signal) int { return 128 + int(number) }

// Watch makes a signal end the program.
func Watch() {
	signals := notified()
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		ending.Lock()
		for child := range children {
			// One that has just ended needs no more.
			_ = child.Kill()
		}
		for dir := range scratch {
			// There is nobody left to tell.
			_ = os.RemoveAll(dir)
		}
		os.Exit(statusAfter(number))
	}()
}

// Shield runs work that a signal has to wait for. The work must be brief, and must not call this package.
func Shield(work func() error) error {
	ending.Lock()
	defer ending.Unlock()
	return work()
}

// TempDir makes a folder in another that only the user may open. It is deleted by remove, or by a signal.
func TempDir(parent string) (dir string, remove func(), err error) {
	err = Shield(func() (err error) {
		if dir, err = os.MkdirTemp(parent, ""); err == nil {
			scratch[dir] = true
		}
		return err
	})
	return dir, func() {
		// What is left only takes up room.
		_ = os.RemoveAll(dir)
		_ = Shield(func() error {
			delete(scratch, dir)
			return nil
		})
	}, err
}

// Output runs a child process that a signal will end, and returns what it has written.
func Output(command *exec.Cmd) (stdout, stderr string, err error) {
	var out, said strings.Builder
	command.Stdout = &out
	command.Stderr = &said
	if err = Start(command); err == nil {
		err = Wait(command)
	}
	return out.String(), said.String(), err
}

// Start starts a child process that a signal will end. Wait must follow.
func Start(command *exec.Cmd) error {
	return Shield(func() error {
		err := command.Start()
		if err == nil {
			children[command.Process] = true
		}
		return err
	})
}

// Wait waits for a child of Start. It never returns for one that a signal has ended, so nothing is concluded from that.
func Wait(command *exec.Cmd) error {
	err := command.Wait()
	return Shield(func() error {
		delete(children, command.Process)
		return err
	})
}
