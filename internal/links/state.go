package links

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
)

// stateReaders are the data sources that read a state, with the attributes that have its outputs.
var stateReaders = map[string][]string{
	"terraform_remote_state": {"outputs"},
	"tfe_outputs":            {"values", "nonsensitive_values"},
}

// stateRead returns the state that a data source reads.
func stateRead(typ string, a arguments) state {
	if typ == "tfe_outputs" {
		return state{remoteBackend, []text{required(a.text("organization"))}, required(a.text("workspace"))}
	}
	return stateIn(string(a.text("backend")), a.at("config").text, cmp.Or(a.text("workspace"), defaultWorkspace))
}

// placed gives a local state the one path that it has from any root.
func (r *Root) placed(s state) state {
	if s.backend == localBackend && !strings.HasPrefix(string(s.path), gapStart) {
		s.path = text(r.Tree.Files().Locate(config.Join(r.dir(), string(s.path))))
	}
	return s
}

// states returns those that a root may write.
func (r *Root) states() []state {
	if r.written != nil {
		return r.written
	}
	typ, inSource := r.backend()
	workspaces := []text{text(r.Inputs.Workspace)}
	if r.Inputs.Workspace == "" {
		workspaces = []text{defaultWorkspace, anyWorkspace}
	}
	for _, atInit := range r.backendFiles() {
		get := func(path ...string) text { return cmp.Or(atInit.text(path...), inSource.text(path...)) }
		for _, workspace := range workspaces {
			r.written = append(r.written, r.placed(stateIn(typ, get, workspace)))
		}
	}
	return r.written
}

// backend returns the type and the settings of a root's backend.
func (r *Root) backend() (string, arguments) {
	if r.Unit != nil {
		if typ, settings := r.Unit.Backend(); typ != "" {
			return typ, fromCty(settings)
		}
	}
	block := r.Tree.Root.Backend()
	if block == nil {
		return localBackend, sketch(&config.Block{})
	}
	view := r.asGiven()
	return backendType(block), r.argumentsIn(view, r.Tree.Root, block, view.Root().Top)
}

func backendType(block *config.Block) string {
	return cmp.Or(strings.Join(block.Labels, ""), block.Type)
}

// backendFiles returns the settings that init may be given with -backend-config: those of the files that are named for
// the root's environment, or else of those that are named for none. Without any it returns one that sets nothing.
func (r *Root) backendFiles() []arguments {
	byStage := map[string][]arguments{}
	var all []arguments
	for _, name := range r.Tree.BackendFiles() {
		// A file that cannot be read leaves the settings unknown.
		if values, err := r.Tree.Files().ReadValues(name); err == nil {
			stage := stageOf(config.Relative(r.Tree.Dir, name))
			all = append(all, fromCty(values.Object()))
			byStage[stage] = append(byStage[stage], all[len(all)-1])
		}
	}
	switch {
	case r.stage() == "" && len(all) > 0:
		return all
	case byStage[r.stage()] != nil:
		return byStage[r.stage()]
	case byStage[""] != nil:
		return byStage[""]
	}
	return []arguments{sketch(&config.Block{})}
}

func bestFit(written []state, read state) fit {
	best := differs
	for _, s := range written {
		best = max(best, fitOf(s, read))
	}
	return best
}

// mayFit is for a state of which one is from a sketch. A local path means nothing until it is known which root has it.
func mayFit(written, read state) bool {
	return written.backend == read.backend && (read.backend == localBackend || fitOf(written, read) != differs)
}

// stateSearch finds the data sources that may read one of some states.
func stateSearch(written []state) config.Search {
	mayRead := func(block *config.Block) bool {
		read := stateRead(block.Labels[0], sketch(block))
		mayBeRead := func(s state) bool { return mayFit(s, read) }
		return !text(read.backend).isKnown() || slices.ContainsFunc(written, mayBeRead)
	}
	return config.Search{Block: string(config.Data), Types: slices.Sorted(maps.Keys(stateReaders)), Wanted: mayRead}
}

// isContested reports whether another root fits a read of a state as well as this one does.
func (p *publication) isContested(read state, own fit, reader *Root) bool {
	if p.root.Unit != nil && own != same {
		// Which other units have such a state cannot be told without evaluating them all.
		return true
	}
	search := config.Search{Block: "terraform", Wanted: func(settings *config.Block) bool {
		block := settings.Backend()
		mayWrite := func(workspace text) bool {
			return mayFit(stateIn(backendType(block), sketch(block).text, workspace), read)
		}
		return block != nil && (mayWrite(defaultWorkspace) || mayWrite(anything))
	}}
	rivals := slices.Concat(p.repository.In(p.revision, p.root.Tree.Dir), p.repository.With(p.revision, search))
	return slices.ContainsFunc(rivals, func(rival *Root) bool {
		isSibling := rival.Name() == p.root.Name()
		if !p.root.competes(rival, reader) || isSibling && p.inEveryStage || rival.Name() == reader.Name() {
			return false
		}
		return bestFit(rival.states(), read) >= own && p.sharesOutput(rival, reader)
	})
}

// sharesOutput reports whether another root has one of this root's outputs that a reader names.
func (p *publication) sharesOutput(rival, reader *Root) bool {
	for name := range p.root.Tree.Root.Outputs {
		names := func(folder *config.Folder) bool { return folder.Mentions(name) }
		if rival.Tree.Root.Outputs[name] != nil && slices.ContainsFunc(reader.Tree.Folders(), names) {
			return true
		}
	}
	return false
}
