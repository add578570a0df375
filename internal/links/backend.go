package links

// A backend block and a terraform_remote_state can spell one state differently: a workspace's name is a part of the
// path in one and an argument in the other, and a cloud block is read through the remote backend. So both are turned
// into the path at which the backend keeps the state, and the store that has that path.
//
// The paths are those of internal/backend in OpenTofu at f831fa1aa4.

import (
	"cmp"
	"path"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// state is where a state is kept.
type state struct {
	backend string
	// store has the bucket or its like, and path is the place in it.
	store []text
	path  text
}

// settings returns an argument of a backend.
type settings func(path ...string) text

// backend is how one type of backend keeps states.
type backend struct {
	store []string
	// path returns that of a workspace's state.
	path func(get settings, workspace text) text
}

const (
	defaultWorkspace = "default"
	localBackend     = "local"
	remoteBackend    = "remote"
	stateFile        = "terraform.tfstate"
)

var backends = map[string]backend{
	"s3": {[]string{"bucket"}, func(get settings, workspace text) text {
		if workspace == defaultWorkspace {
			return required(get("key"))
		}
		return joined(cmp.Or(get("workspace_key_prefix"), "env:"), workspace, required(get("key")))
	}},
	"azurerm": {[]string{"storage_account_name", "container_name"}, suffixed("key", "env:")},
	"consul":  {[]string{"address", "datacenter"}, suffixed("path", "-env:")},
	"gcs": {[]string{"bucket"}, func(get settings, workspace text) text {
		// With neither, the prefix is given at init too.
		if get("bucket") == "" {
			return joined(required(get("prefix")), workspace+".tfstate")
		}
		return joined(get("prefix"), workspace+".tfstate")
	}},
	"oss": {[]string{"bucket"}, belowPrefix("env:")},
	"cos": {[]string{"bucket"}, belowPrefix("")},
	"kubernetes": {[]string{"namespace"}, func(get settings, workspace text) text {
		return workspace + "-" + required(get("secret_suffix"))
	}},
	"pg": {[]string{"conn_str"}, func(get settings, workspace text) text {
		return joined(cmp.Or(get("schema_name"), "terraform_remote_state"), workspace)
	}},
	"http": {nil, func(get settings, _ text) text { return required(get("address")) }},
	remoteBackend: {[]string{"organization"}, func(get settings, workspace text) text {
		return cmp.Or(get("workspaces", "name"), get("workspaces", "prefix")+workspace)
	}},
	localBackend: {nil, func(get settings, workspace text) text {
		if workspace == defaultWorkspace {
			return cmp.Or(get("path"), stateFile)
		}
		return joined(cmp.Or(get("workspace_dir"), stateFile+".d"), workspace, stateFile)
	}},
}

// required takes an argument that is left out to be given at init.
func required(t text) text { return cmp.Or(t, anything) }

func joined(steps ...text) text {
	all := lists.Map(steps, func(step text) string { return string(step) })
	return text(strings.TrimPrefix(path.Join(all...), "/"))
}

func suffixed(argument string, separator text) func(settings, text) text {
	return func(get settings, workspace text) text {
		if workspace == defaultWorkspace {
			return required(get(argument))
		}
		return required(get(argument)) + separator + workspace
	}
}

func belowPrefix(prefix text) func(settings, text) text {
	return func(get settings, workspace text) text {
		if workspace == defaultWorkspace {
			workspace = ""
		}
		return joined(cmp.Or(get("prefix"), prefix), workspace, cmp.Or(get("key"), stateFile))
	}
}

// stateIn returns the state of a workspace. One of a backend that is not known has no path that any other is the same
// as.
func stateIn(typ string, get settings, workspace text) state {
	if typ == "cloud" {
		typ = remoteBackend
	}
	found := state{backend: typ, path: anything}
	if kind, known := backends[typ]; known {
		found.path = kind.path(get, workspace)
		for _, argument := range kind.store {
			found.store = append(found.store, required(get(argument)))
		}
	}
	return found
}

// storeFit is same where all of two stores is known, and alike where they are not known to differ.
func storeFit(a, b state) fit {
	result := same
	for at := range a.store {
		result = min(result, compare(a.store[at], b.store[at]).lenient())
	}
	return result
}

// fitOf says how well a state that is written fits one that is read. The paths must be the same, but a root that does
// not know its workspace writes the state of each.
func fitOf(written, read state) fit {
	if written.backend != read.backend {
		return differs
	}
	paths := compare(written.path, read.path).strict()
	before, after, forAny := strings.Cut(string(written.path), string(anyWorkspace))
	isNamed := before+after != "" && text(before+after).isKnown()
	if forAny && isNamed && paths == unclear {
		workspace, hasStart := strings.CutPrefix(string(read.path), before)
		workspace, hasEnd := strings.CutSuffix(workspace, after)
		if hasStart && hasEnd && !strings.Contains(workspace, "/") {
			paths = same
		}
	}
	return min(paths, storeFit(written, read))
}
