package rules

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
)

var providerAccessOrder = &Rule{
	Name:    prefix + "provider_access_order",
	Summary: "A provider that loses its way in to a server before it has finished with it.",
	check: func(p *pass) {
		for _, lockout := range p.Lockouts() {
			user, rules := lockout.Users[0], lockout.AccessRules
			p.report(finding{
				severity: findings.Warning, about: about(user, rules[0].Key.String()), at: onHeader(user),
				message: fmt.Sprintf("%s does not depend on %s, which lets provider %q in to %s. "+
					"A destroy can take the access away first, and then destroy and apply both fail. %s",
					p.named(user), listed(lists.Map(rules, p.named)), lockout.Provider.Block.Labels[0],
					lockout.Server.Address(), p.dependsOnAdvice(lockout)),
			})
		}
	},
}

// dependsOnAdvice gives the depends_on for each user. Where several lack it, one on the server does for them all,
// unless an access rule waits for the server.
func (p *pass) dependsOnAdvice(lockout model.Lockout) string {
	users, server, rules := lockout.Users, lockout.Server, lockout.AccessRules
	cannotGoFirst := func(rule *config.Resource) bool { return !rule.Module.IsRoot() || p.DependsOn(rule, server) }
	if len(users) > 1 && server.Module.IsRoot() && !slices.ContainsFunc(rules, cannotGoFirst) {
		users = []*config.Resource{server}
	}
	cures := lists.Map(users, func(r *config.Resource) model.Ordering { return model.OrderingOf(r, rules) })
	if slices.ContainsFunc(cures, p.ClosesCycle) {
		return orderThroughOutput
	}
	alike := lists.GroupBy(cures, func(cure model.Ordering) string { return dependsOn(cure.Targets) })
	return "Add " + strings.Join(lists.Map(alike, func(same []model.Ordering) string {
		blocks := lists.Distinct(lists.Map(same, func(cure model.Ordering) string { return cure.Block }))
		return dependsOn(same[0].Targets) + " to " + strings.Join(blocks, ", ")
	}), ", and ") + "."
}
