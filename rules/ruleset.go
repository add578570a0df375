// Package rules answers what to tell the user. Each rule is one file: a question to the model, and a message.
package rules

import "slices"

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
	if at := slices.IndexFunc(All, func(r *Rule) bool { return r.Name == name }); at >= 0 {
		return All[at]
	}
	return nil
}

// Names returns the names of all the rules.
func Names() []string { return each(All, func(r *Rule) string { return r.Name }) }
