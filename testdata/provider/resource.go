package main

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

// managed turns the engine's requests for one kind into calls to the cloud.
type managed[K kind] struct{}

func (managed[K]) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	var k K
	resp.TypeName = k.object().Type
}

func (managed[K]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	var k K
	resp.Schema = k.schema()
}

func (m managed[K]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if o, ok := m.send(ctx, create, tfsdk.State(req.Plan), &resp.Diagnostics); ok {
		m.record(ctx, o, &resp.State, &resp.Diagnostics)
		if failsHalfWay(o) {
			resp.Diagnostics.AddError("create "+o.Name+": its image is still in use", "")
		}
	}
}

func (m managed[K]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if o, ok := m.send(ctx, update, tfsdk.State(req.Plan), &resp.Diagnostics); ok {
		m.record(ctx, o, &resp.State, &resp.Diagnostics)
	}
}

func (m managed[K]) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	m.send(ctx, remove, req.State, &resp.Diagnostics)
}

func (m managed[K]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	switch o, found, err := lookUp(id); {
	case err != nil:
		resp.Diagnostics.AddError("reading "+id, err.Error())
	case found:
		m.record(ctx, o, &resp.State, &resp.Diagnostics)
	default:
		resp.State.RemoveResource(ctx)
	}
}

func (managed[K]) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (managed[K]) send(ctx context.Context, act action, values tfsdk.State, diags *diag.Diagnostics) (object, bool) {
	var k K
	if diags.Append(values.Get(ctx, &k)...); diags.HasError() {
		return object{}, false
	}
	o := k.object()
	var err error
	if o.Attributes, err = json.Marshal(k); err == nil {
		o, err = request(ctx, act, o)
	}
	if err != nil {
		diags.AddError(string(act)+" "+o.Name+": "+err.Error(), "")
	}
	return o, err == nil
}

func (managed[K]) record(ctx context.Context, o object, state *tfsdk.State, diags *diag.Diagnostics) {
	var k K
	if err := json.Unmarshal(o.Attributes, &k); err != nil {
		diags.AddError("decoding "+o.ID, err.Error())
		return
	}
	diags.Append(state.Set(ctx, k)...)
	diags.Append(state.SetAttribute(ctx, path.Root("id"), o.ID)...)
	diags.Append(state.SetAttribute(ctx, path.Root("name"), o.Name)...)
}
