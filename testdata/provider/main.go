// Command terraform-provider-toy is a provider for tests. Its cloud is the
// folder named by TOY_CLOUD, and refuses calls as a real one does: see cloud.go.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

func main() {
	opts := providerserver.ServeOpts{Address: "example.com/tfunwind/toy"}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return toy{} }, opts); err != nil {
		log.Fatal(err)
	}
}

type toy struct{}

func (toy) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "toy"
}

// Schema has one argument, which does nothing but let the provider refer to a resource.
func (toy) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"endpoint": schema.StringAttribute{Optional: true}}}
}

func (toy) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (toy) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return holders{} }}
}

func (toy) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return managed[group]{} },
		func() resource.Resource { return managed[server]{} },
		func() resource.Resource { return managed[rule]{} },
	}
}
