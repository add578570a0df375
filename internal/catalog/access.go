package catalog

import "strconv"

// These facts say how a provider gets in to a server that the same configuration makes.

// Client is a provider that connects to a server, which the same configuration may manage.
type Client struct {
	// Address lists the provider arguments that say where the server is.
	Address []Path
}

// Client returns the facts of a provider that connects to a server, or nil for any other.
func (*Catalog) Client(provider string) *Client { return first(clientsTopic.builtin(provider)) }

func readClient(e entry) *Client {
	return &Client{Address: e.paths("address")}
}

// Server is a resource type that a Client connects to.
type Server struct {
	Type string
	// Address lists the attributes that say where it is.
	Address []string
	// Groups lists the arguments that put it in security groups; OwnGroup is the attribute that gives one it
	// creates itself, or nil.
	Groups   []Path
	OwnGroup Path
	// Cluster is the argument that names another Server, whose groups and port it shares, or nil.
	Cluster Path
	// Port is where it always listens, or 0 when that varies: then PortArgument may say.
	Port         int
	PortArgument Path
	// GroupsMatterWhen and GrantsMatterWhen must hold for an access rule of that kind to be the only way in.
	GroupsMatterWhen *Condition
	GrantsMatterWhen *Condition
}

// Server returns the facts of a resource type that a Client connects to, or nil for any other.
func (*Catalog) Server(typ string) *Server { return first(serversTopic.builtin(typ)) }

func readServer(e entry) *Server {
	server := &Server{
		Type:             e.key(),
		Address:          e.list("address"),
		Groups:           e.paths("groups"),
		OwnGroup:         e.path("own_group"),
		Cluster:          e.path("cluster"),
		GroupsMatterWhen: e.when("groups_matter_when"),
		GrantsMatterWhen: e.when("grants_matter_when"),
	}
	if port, err := strconv.Atoi(e.text("port")); err == nil {
		server.Port = port
	} else {
		server.PortArgument = e.path("port")
	}
	return server
}

// AccessRuleKind says what an access rule is attached to.
type AccessRuleKind int

const (
	// GroupRule is an ingress rule of a security group that the server is in.
	GroupRule AccessRuleKind = iota
	// Grant names the server itself: an access entry, a firewall rule of the database.
	Grant
)

// AccessRule is a resource type that lets a client in to a Server.
type AccessRule struct {
	Type string
	Kind AccessRuleKind
	// Target is the argument that names the security group or the server.
	Target Path
	// When must hold for it to let anything in.
	When *Condition
	// Unless holds of one that lets in something other than a client.
	Unless *Condition
	// FromPort and ToPort are the arguments that bound the ports it opens, or nil.
	FromPort, ToPort Path
	// AllPortsWhen holds of one that opens every port, whatever those two say.
	AllPortsWhen *Condition
}

// AccessRule returns the facts of a resource type that lets a Client in to a Server, or nil for any other.
func (*Catalog) AccessRule(typ string) *AccessRule { return first(accessRulesTopic.builtin(typ)) }

func readAccessRule(e entry) *AccessRule {
	return &AccessRule{
		Type:         e.key(),
		Kind:         choice(e, "kind", accessRuleKinds, ""),
		Target:       e.path("target"),
		When:         e.when("when"),
		FromPort:     e.path("from_port"),
		ToPort:       e.path("to_port"),
		Unless:       e.condition("unless"),
		AllPortsWhen: e.condition("all_ports_when"),
	}
}
