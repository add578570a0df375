package lists

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestAnswersKeepTheOrderAndLeaveTheItemsAlone(t *testing.T) {
	words := []string{"vpc", "db", "key", "db", "lb"}
	original := slices.Clone(words)
	length := func(word string) int { return len(word) }
	isShort := func(word string) bool { return len(word) == 2 }
	isEmpty := func(word string) bool { return word == "" }
	first, found := Find(words, isShort)
	_, foundEmpty := Find(words, isEmpty)
	for name, test := range map[string]struct{ got, want any }{
		"Map":                {Map(words[:2], strings.ToUpper), []string{"VPC", "DB"}},
		"Map of none":        {Map(nil, strings.ToUpper), []string(nil)},
		"Filter":             {Filter(words, isShort), []string{"db", "db", "lb"}},
		"Filter to none":     {Filter(words, isEmpty), []string(nil)},
		"Without":            {Without(words, isShort), []string{"vpc", "key"}},
		"Preferring":         {Preferring(words, isShort), []string{"db", "db", "lb"}},
		"Preferring in vain": {Preferring(words, isEmpty), original},
		"All":                {[]bool{All(words, isShort), All(words[3:], isShort), All(nil, isShort)}, []bool{false, true, true}},
		"Find":               {[]any{first, found, foundEmpty}, []any{"db", true, false}},
		"GroupBy":            {GroupBy(words, length), [][]string{{"vpc", "key"}, {"db", "db", "lb"}}},
		"DistinctBy":         {DistinctBy(words, length), []string{"vpc", "db"}},
		"Distinct":           {Distinct(words), []string{"vpc", "db", "key", "lb"}},
		"AppendNew":          {AppendNew([]string{"key"}, words...), []string{"key", "vpc", "db", "lb"}},
	} {
		if !reflect.DeepEqual(test.got, test.want) {
			t.Errorf("%s: got %#v, want %#v", name, test.got, test.want)
		}
	}
	if !slices.Equal(words, original) {
		t.Errorf("the items have become %q", words)
	}
}

func TestFirstAndOnly(t *testing.T) {
	numbers := []*int{new(int), new(int), new(int)}
	*numbers[2] = 1
	is := func(want int) func(*int) bool { return func(n *int) bool { return *n == want } }
	if First(numbers, is(0)) != numbers[0] || First(numbers, is(2)) != nil {
		t.Error("First is not the first that passes, or nil")
	}
	if Only(numbers, is(1)) != numbers[2] || Only(numbers, is(0)) != nil || Only(numbers, is(2)) != nil {
		t.Error("Only is not the one that passes, or nil")
	}
}
