package explain

// The error of a failed delete seldom has an address. Only the progress lines before it do:
//
//	aws_acm_certificate.site: Destroying... [id=arn:aws:acm:eu-west-1:1:certificate/5c1d]
//	Error: deleting ACM Certificate (arn:aws:acm:eu-west-1:1:certificate/5c1d): ResourceInUseException: ...
//
// So a log is read for both its errors and what happened to each object. An error without an address is then paired
// with a delete that never finished.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// run is what a log tells.
type run struct {
	// program is the command that the user runs: terraform, tofu or terragrunt.
	program  string
	failures []*failure
	// leftOut counts the errors past maxErrors.
	leftOut int
	objects []*object
	byKey   map[objectKey]*object
}

// object is what a log tells of one instance.
type object struct {
	address config.Address
	unit    string
	// id is the cloud's. Progress lines may have "..." for its middle.
	id string
	// The plan replaces it, or only deletes it.
	replaced, removed bool
	// deposed is set when its successor was made first.
	deposed bool
	// creating is set while a create is under way.
	creating bool
	// How far its delete has come. slow is set by "Still destroying".
	deleting, slow, deleted bool
}

type objectKey struct{ unit, address string }

const (
	keyPattern     = `(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\]|\.\d+)?`
	addressPattern = `(?:module\.[\pL\d_-]+` + keyPattern + `\.)*` +
		`(?:data\.|ephemeral\.)?[\w-]+\.[\pL_][\pL\d_-]*` + keyPattern
	// remarkPattern is what may follow an address, such as "(deposed object 1a2b)".
	remarkPattern = `((?: \([^)]*\))?)`
)

var (
	progressLine = regexp.MustCompile(`(?:^|\s)(` + addressPattern + `)` + remarkPattern +
		`: (Destroying|Still destroying|Destruction complete|Creating\.|Still creating|Creation complete|` +
		`Modifying\.|Still modifying|Modifications complete|Refreshing state|Plan to replace|Plan to delete)`)
	planLine   = regexp.MustCompile(`^# (` + addressPattern + `)` + remarkPattern + ` .*(be replaced|be destroyed)`)
	progressID = regexp.MustCompile(`(?:\[id=|\(ID: )(.+?)(?:, \w+ elapsed)?[\])]$`)

	headLine = regexp.MustCompile(`^(?:[-*] )?(Error|Warning):(?:\s+|$)`)
	// bulletLine is how an error starts before Terraform 0.12, and in a list of several since.
	bulletLine = regexp.MustCompile(`^[-*] (` + addressPattern + `)( \((?:destroy|deposed)[^)]*\))?: |^\* `)
	// strayError finds an error behind a prefix of an unknown kind, or in a debug log. A line of a plan has none.
	strayError = regexp.MustCompile(`^[^-+~].*?\b(?:[Ee]rror|err): `)
	// closingLine is what the engines, Terragrunt and CI systems print around the errors. It only says that there were
	// some.
	closingLine = regexp.MustCompile(`(?i)^(?:error: )?(?:` + strings.Join([]string{
		`(?:\* )?exit status \d+$`,
		`\S* ?(?:process|terraform|opentofu|tofu|bash) (?:completed|exited) with`,
		`job failed`,
		`error (?:applying|running) plan`,
		`(?:\* \S+(?: \(\w+\))?: |\* )?(?:\d+ )?error(?:s|\(s\))? occurred:?$`,
		`\* failed to execute`,
		`run failed`,
		`unable to determine underlying exit code`,
		`tip \(`,
		`terraform does not automatically rollback`,
		`releasing state lock`,
		`interrupt received`,
		`(?:the )?operation (?:was )?cancell?ed\.?$`,
		`execution halted`,
	}, "|") + `)`)

	terragruntWords = regexp.MustCompile(
		`(?:STDOUT|STDERR)\b.* (?:tofu|terraform):|\.terragrunt-cache|terragrunt (?:run|apply|destroy)`)
	tofuWords = regexp.MustCompile(`OpenTofu|"tofu\.ui"|\btofu (?:plan|apply|destroy)`)
)

// maxErrors is the most errors of one log that are explained.
const maxErrors = 100

// maxErrorLines bounds an error whose end is not marked, so that it does not take in the rest of a job's log.
const maxErrorLines = 60

// read reads a log, or a piece of an error.
func read(log string) *run {
	r := &run{program: programOf(log), byKey: map[objectKey]*object{}}
	lines := linesOf(log)
	// open has, for each unit, the error or the warning whose lines are being read.
	open := map[string]*failure{}
	for _, l := range lines {
		head, bullet := headLine.FindStringSubmatch(l.text), bulletLine.FindStringSubmatch(l.text)
		switch current := open[l.unit]; {
		case l.text == boxEdge, closingLine.MatchString(l.text), head == nil && r.noteProgress(l):
			delete(open, l.unit)
		case head != nil && head[1] == "Warning":
			open[l.unit] = &failure{}
		case head != nil:
			open[l.unit] = r.begin(l.unit, l.text[len(head[0]):])
		case bullet != nil && (bullet[1] != "" || current == nil):
			open[l.unit] = r.begin(l.unit, l.text[len(bullet[0]):])
			open[l.unit].setAddress(bullet[1], bullet[2])
		case (current == nil || current.lead != "") && strayError.MatchString(l.text):
			lead := strayError.FindString(l.text)
			open[l.unit] = r.begin(l.unit, l.text[len(lead):])
			open[l.unit].lead = lead
		case current != nil && len(current.lines) < maxErrorLines:
			current.lines = append(current.lines, l.text)
		}
	}
	// Beside errors that the engine has marked, a stray one is a repeat, or is the output of something else.
	r.failures = lists.Preferring(r.failures, func(f *failure) bool { return f.lead == "" })
	if len(r.failures)+len(r.objects)+len(open) == 0 {
		r.takeAsPiece(lines)
	}
	for _, f := range r.failures {
		f.finish()
	}
	r.dropRepeats()
	r.leftOut = max(0, len(r.failures)-maxErrors)
	r.failures = r.failures[:len(r.failures)-r.leftOut]
	r.pairWithObjects()
	return r
}

func programOf(log string) string {
	switch {
	case terragruntWords.MatchString(log):
		return "terragrunt"
	case tofuWords.MatchString(log):
		return "tofu"
	}
	return "terraform"
}

func (r *run) begin(unit, text string) *failure {
	f := &failure{unit: unit, lines: []string{text}}
	r.failures = append(r.failures, f)
	return f
}

// maxPieceLines is the most lines that a text without "Error:" may have, and still be taken for an error.
const maxPieceLines = 30

func (r *run) takeAsPiece(lines []line) {
	lines = slices.DeleteFunc(lines, func(l line) bool { return l.text == boxEdge || closingLine.MatchString(l.text) })
	if len(lines) == 0 || len(lines) > maxPieceLines {
		return
	}
	f := r.begin("", lines[0].text)
	f.isPiece = true
	for _, l := range lines[1:] {
		f.lines = append(f.lines, l.text)
	}
}

// noteProgress reports whether a line is of the plan or the progress of an object, and notes what it says.
func (r *run) noteProgress(l line) bool {
	pattern := progressLine
	if strings.HasPrefix(l.text, "# ") {
		pattern = planLine
	} else if !strings.Contains(l.text, ": ") {
		return false
	}
	match := pattern.FindStringSubmatch(l.text)
	if match == nil {
		return false
	}
	address, ok := parseAddress(match[1])
	if !ok {
		return false
	}
	key := objectKey{l.unit, address.ID()}
	o := r.byKey[key]
	if o == nil {
		o = &object{address: address, unit: l.unit}
		r.byKey[key] = o
		r.objects = append(r.objects, o)
	}
	o.note(match[3], l.text)
	o.deposed = o.deposed || strings.Contains(match[2], "deposed")
	return true
}

func (o *object) note(event, text string) {
	switch event {
	case "be replaced", "Plan to replace":
		o.replaced = true
	case "be destroyed", "Plan to delete":
		o.removed = true
	case "Destruction complete":
		o.deleting = false
		o.deleted = true
	case "Destroying", "Still destroying":
		o.deleting = true
		o.slow = event == "Still destroying"
		if id := progressID.FindStringSubmatch(text); id != nil && (o.id == "" || !o.slow) {
			o.id = id[1]
		}
	case "Creating.", "Still creating":
		o.creating = true
	case "Creation complete":
		o.creating = false
		// If a delete follows, it is that of the old object.
		o.deposed = o.deposed || !o.deleted
	}
}

var legacyIndex = regexp.MustCompile(`\.(\d+)$`)

func parseAddress(text string) (config.Address, bool) {
	return config.ParseAddress(legacyIndex.ReplaceAllString(text, "[$1]"))
}

// dropRepeats keeps one of each error. Terragrunt prints them all again at the end, without their unit.
func (r *run) dropRepeats() {
	units := map[string][]string{}
	r.failures = slices.DeleteFunc(r.failures, func(f *failure) bool {
		key := f.address.ID() + f.file + f.text
		isRepeat := slices.Contains(units[key], f.unit) || f.unit == "" && len(units[key]) > 0
		if !isRepeat {
			units[key] = append(units[key], f.unit)
		}
		return isRepeat || f.text == ""
	})
}

// pairWithObjects gives each error its object, and adds a failure for each delete that hangs without one.
func (r *run) pairWithObjects() {
	unfinished := lists.Filter(r.objects, func(o *object) bool { return o.deleting })
	var unpaired []*failure
	for _, f := range r.failures {
		if f.hasAddress() {
			f.pair(r.byKey[objectKey{f.unit, f.address.ID()}])
		} else if f.mayBeOfDelete() {
			isMentioned := func(o *object) bool { return o.unit == cmp.Or(f.unit, o.unit) && f.mentions(o.id) }
			f.pair(lists.Only(unfinished, isMentioned))
		}
		if !f.hasAddress() && f.mayBeOfDelete() {
			unpaired = append(unpaired, f)
		}
	}
	unfinished = slices.DeleteFunc(unfinished, func(o *object) bool {
		return slices.ContainsFunc(r.failures, func(f *failure) bool { return f.object == o })
	})
	if len(unpaired) == 1 && len(unfinished) == 1 && unpaired[0].during == deleting {
		unpaired[0].pair(unfinished[0])
	}
	for _, o := range unfinished {
		if o.slow && len(unpaired)+r.leftOut == 0 {
			f := &failure{unit: o.unit, text: "Still destroying", during: hanging}
			f.pair(o)
			r.failures = append(r.failures, f)
		}
	}
}
