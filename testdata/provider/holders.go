package main

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// holders is the data source toy_holders, which lists what holds an object. The faults know its call as "read".
type holders struct{}

func (holders) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "toy_holders"
}

func (holders) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":      schema.StringAttribute{Required: true},
		"holders": schema.ListAttribute{Computed: true, ElementType: types.MapType{ElemType: types.StringType}},
	}}
}

func (holders) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var id string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("id"), &id)...)
	held, _, err := lookUp(id)
	waitWhileBlocked(ctx, "read", held)
	found := []map[string]string{}
	err = errors.Join(err, injectedFault("read", held), withCloud(func(c *cloud) error {
		for _, o := range c.Objects {
			if slices.Contains(o.Holds, id) {
				found = append(found, map[string]string{"id": o.ID, "name": o.Name})
			}
		}
		return nil
	}))
	if err != nil {
		resp.Diagnostics.AddError("listing the holders of "+id+": "+err.Error(), "")
		return
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("holders"), found)...)
}
