package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The wrapper numbers its calls with mkdir, which stays right if two run at once.
const wrapperScript = `#!/bin/sh
notes=$(dirname "$0")
n=1
while ! mkdir "$notes/$n" 2>/dev/null; do n=$((n + 1)); done
printf '%%s\n' "$*" >"$notes/$n/args"
args=" $* "
is() { case $args in *" $1 "*) true ;; *) false ;; esac; }
engine=%s
%s
"$engine" "$@"
status=$?
%s
exit $status
`

// wrapEngine puts a script between tfunwind and the engine, which runs the shell commands
// before and after around each call. They find the call's number in $n, the real engine
// in $engine and a folder for notes in $notes; "is WORD" tests the call's arguments.
func (w *world) wrapEngine(before, after string) {
	w.t.Helper()
	must(w.t, os.Mkdir(w.path("wrapper"), 0o700))
	w.productEngine = w.path("wrapper", filepath.Base(w.engine))
	script := fmt.Appendf(nil, wrapperScript, shellWords([]string{w.engine}), before, after)
	must(w.t, os.WriteFile(w.productEngine, script, 0o700))
	fmt.Fprintf(&w.transcript, "--- around each engine call\nbefore: %s\nafter: %s\n", before, after)
}

// engineCalls returns the words of each call that went through the wrapper.
func (w *world) engineCalls() [][]string {
	var calls [][]string
	for {
		args, err := os.ReadFile(w.path("wrapper", strconv.Itoa(len(calls)+1), "args"))
		if err != nil {
			return calls
		}
		calls = append(calls, strings.Fields(string(args)))
	}
}

// note returns a file that the wrapper's commands must have left in $notes.
func (w *world) note(name string) string {
	w.t.Helper()
	data, err := os.ReadFile(w.path("wrapper", name))
	if err != nil {
		w.t.Fatalf("the wrapper never reached %q: %v", name, err)
	}
	return string(data)
}

func shellWords(words []string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	return strings.Join(quoted, " ")
}
