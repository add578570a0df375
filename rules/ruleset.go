// Package rules answers what to tell the user. Each rule is one file: a question to the model, and a message.
package rules

import "tflint-ruleset-lifecycle/internal/lists"

// All has every rule, in the order in which they run. Nobody may change it.
var All = []*Rule{
	changeDataLoss,
	changeInUse,
	changeNameTaken,
	changeProtected,
	changeRefused,
	changeProviderRemoved,
	changeCycle,
	stackOutputMissing,
	certificateCreateBeforeDestroy,
	certificateThroughModule,
	certificateUntrackedReference,
	certificateUnvalidated,
	certificateUnusable,
	certificateDeposed,
	inUseCreateBeforeDestroy,
	nameCollision,
	nameInvalid,
	providerAccessOrder,
	missingDependency,
	undeletable,
	duplicateObject,
	destroyProvisionerSkipped,
	indexOutOfRange,
	indexUnguarded,
	instancesUnknown,
	expressionFails,
	expressionUnguarded,
	engineVersion,
	AnalysisLimit,
}

// Named takes a full name, and returns nil for one that no rule has.
func Named(name string) *Rule {
	return lists.First(All, func(r *Rule) bool { return r.Name == name })
}

// Names returns the names of all the rules.
func Names() []string { return lists.Map(All, func(r *Rule) string { return r.Name }) }
