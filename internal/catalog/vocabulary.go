package catalog

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// vocabulary gives the meaning of each word that a column may hold. The tables and users' declarations share them.
type vocabulary[T any] map[string]T

var (
	classes = vocabulary[Class]{
		"certificate":     Certificate,
		"often_replaced":  OftenReplaced,
		"seldom_replaced": SeldomReplaced,
		"seldom_held":     SeldomHeld,
	}
	changeIsInPlace = vocabulary[bool]{"in_place": true, "replace": false}
	replacedIsOften = vocabulary[bool]{"often": true, "seldom": false}
	reaches         = vocabulary[Reach]{"region": Regional, "account": Account, "global": Global}
	defaultIsOn     = vocabulary[bool]{"on": true, "off": false}
	onIsEach        = vocabulary[bool]{"each": true, "any": false}
	presetIsAll     = vocabulary[bool]{"all": true, "recommended": false}
	secondIsRefused = vocabulary[bool]{"fails": true, "overwrites": false}
	accessRuleKinds = vocabulary[AccessRuleKind]{"group_rule": GroupRule, "grant": Grant}
)

// String lists the words for a message: "a", "b" or "c".
func (v vocabulary[T]) String() string {
	return alternatives(slices.Sorted(maps.Keys(v)))
}

func alternatives(words []string) string {
	quoted := lists.Map(words, strconv.Quote)
	last := len(quoted) - 1
	return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
}
