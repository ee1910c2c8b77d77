package main

import (
	"crypto/rand"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

const (
	groupType  = "toy_group"
	serverType = "toy_server"
	ruleType   = "toy_rule"
)

var idPrefix = map[string]string{groupType: "grp", serverType: "srv", ruleType: "rul"}

// A kind is the attributes of one resource type.
type kind interface {
	schema() schema.Schema
	// object is what the cloud needs to know to judge a call.
	object() object
}

var (
	replaces = []planmodifier.String{stringplanmodifier.RequiresReplace()}

	identifier = schema.StringAttribute{
		Computed:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
	requiredForceNew = schema.StringAttribute{Required: true, PlanModifiers: replaces}
	forceNew         = schema.StringAttribute{Optional: true, PlanModifiers: replaces}
	inPlace          = schema.StringAttribute{Optional: true}
	idList           = schema.ListAttribute{Optional: true, ElementType: types.StringType}
)

// A group has a unique name, and cannot be deleted while a server or another group holds it.
type group struct {
	ID types.String `tfsdk:"id" json:"-"`
	// Name is left to the cloud if there is a Prefix.
	Name    types.String `tfsdk:"name" json:"-"`
	Prefix  *string      `tfsdk:"name_prefix"`
	Zone    *string      `tfsdk:"zone"`
	Note    *string      `tfsdk:"note"`
	PeerIDs []string     `tfsdk:"peer_ids"`
}

func (group) schema() schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id":          identifier,
		"name":        schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: slices.Concat(identifier.PlanModifiers, replaces)},
		"name_prefix": forceNew,
		"zone":        forceNew,
		"note":        inPlace,
		"peer_ids":    idList,
	}}
}

func (g group) object() object {
	name := g.Name.ValueString()
	if g.Name.IsUnknown() && g.Prefix != nil {
		name = *g.Prefix + rand.Text()
	}
	return object{ID: g.ID.ValueString(), Type: groupType, Name: name, Holds: g.PeerIDs}
}

// A server holds groups. Its name need not be unique.
type server struct {
	ID       types.String `tfsdk:"id" json:"-"`
	Name     string       `tfsdk:"name"`
	Image    *string      `tfsdk:"image"`
	Note     *string      `tfsdk:"note"`
	Password *string      `tfsdk:"password"`
	GroupIDs []string     `tfsdk:"group_ids"`
	Ports    []port       `tfsdk:"port"`
}

type port struct {
	GroupID string `tfsdk:"group_id"`
}

func (server) schema() schema.Schema {
	return schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":        identifier,
			"name":      schema.StringAttribute{Required: true},
			"image":     forceNew,
			"note":      inPlace,
			"password":  schema.StringAttribute{Optional: true, Sensitive: true},
			"group_ids": idList,
		},
		Blocks: map[string]schema.Block{
			"port": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{"group_id": schema.StringAttribute{Required: true}},
			}},
		},
	}
}

func (s server) object() object {
	holds := slices.Clone(s.GroupIDs)
	for _, p := range s.Ports {
		holds = append(holds, p.GroupID)
	}
	return object{ID: s.ID.ValueString(), Type: serverType, Name: s.Name, Holds: holds}
}

// A rule belongs to a group. It does not hold the group, and is deleted with it.
// It may open a port to the group's servers, which no other rule of the group may then open.
type rule struct {
	ID      types.String `tfsdk:"id" json:"-"`
	Name    string       `tfsdk:"name"`
	GroupID string       `tfsdk:"group_id"`
	Port    *int64       `tfsdk:"port"`
}

func (rule) schema() schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id":       identifier,
		"name":     requiredForceNew,
		"group_id": requiredForceNew,
		"port":     schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.RequiresReplace()}},
	}}
}

func (r rule) object() object {
	return object{ID: r.ID.ValueString(), Type: ruleType, Name: r.Name, Parent: r.GroupID, Port: types.Int64PointerValue(r.Port).ValueInt64()}
}
