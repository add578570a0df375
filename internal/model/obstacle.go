package model

import (
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
)

// Obstacle is a resource on which create_before_destroy would swap one failure for another.
type Obstacle struct {
	Resource *config.Resource
	// Name is Fixed, unless the obstacle is a destroy-time provisioner.
	Name Name
}

// maxObstacles is more than a message lists.
const maxObstacles = 5

// Obstacles returns what stands in the way of setting create_before_destroy on a resource: itself first, if it
// does, and then the nearest of those that would newly inherit the flag.
func (m *Model) Obstacles(r *config.Resource) []Obstacle {
	obstacles := m.obstacleIn(r)
	for heir := range m.possibleObstacles().Nearest(r) {
		if obstacles = append(obstacles, m.obstacleIn(heir)...); len(obstacles) >= maxObstacles {
			break
		}
	}
	return obstacles
}

func (m *Model) obstacleIn(r *config.Resource) []Obstacle {
	if name := m.Name(r); (name.Fixed || len(r.DestroyProvisioners()) > 0) && !m.Graph.Flag(r).Effective() {
		return []Obstacle{{r, name}}
	}
	return nil
}

func (m *Model) findPossibleObstacles() graph.Dependents {
	return m.Graph.Ahead(m.Managed(func(r *config.Resource) bool {
		return (m.writtenName(r) != nil || len(r.DestroyProvisioners()) > 0) && !m.Graph.Flag(r).Effective()
	}), graph.Surely)
}
