package order_test

import "testing"

func TestAWSRefusals(t *testing.T) {
	const (
		alarm    = "aws_cloudwatch_metric_alarm.cpu"
		oldAlarm = `{'id':'cpu','alarm_name':'cpu','arn':'arn:aws:cloudwatch:r:1:alarm:cpu'}`
		config   = "aws_msk_configuration.c"
		settings = `{'id':'arn:aws:kafka:r:1:configuration/c/1a','arn':'arn:aws:kafka:r:1:configuration/c/1a','name':'c'}`
		broker   = `{'id':'k','configuration_info':[{'arn':'arn:aws:kafka:r:1:configuration/c/1a'}]}`
		ipSet    = `{'id':'1a2b3c4d-0000','name':'s','arn':'arn:aws:wafv2:r:1:regional/ipset/s/1a2b3c4d-0000'}`
	)
	check(t, []example{
		{name: "an alarm in a composite's rule", plan: resources{remove(alarm, oldAlarm),
			update("aws_cloudwatch_composite_alarm.all", `{'id':'all','alarm_rule':'ALARM(cpu) OR ALARM(disk)'}`, `{'alarm_rule':'ALARM(disk)'}`).After(alarm)},
			want: "staged delete-before-detach"},
		{name: "an alarm in quotes", plan: resources{remove(alarm, oldAlarm),
			update("aws_cloudwatch_composite_alarm.all", `{'id':'all','alarm_rule':'ALARM(\"cpu\")'}`, `{'alarm_rule':'TRUE'}`).After(alarm)},
			want: "staged delete-before-detach"},
		{name: "an alarm whose name starts another's", plan: resources{remove(alarm, oldAlarm),
			keep("aws_cloudwatch_composite_alarm.all", `{'id':'all','alarm_rule':'ALARM(cpu-high)'}`)}, want: "clear"},
		{name: "a function in a pipeline", plan: resources{remove("aws_appsync_function.f", `{'id':'api-fn1','function_id':'fn1','api_id':'api'}`),
			update("aws_appsync_resolver.r", `{'id':'r','api_id':'api','pipeline_config':[{'functions':['fn1']}]}`, `{'pipeline_config':[]}`).After("aws_appsync_function.f")},
			want: "staged delete-before-detach"},
		{name: "a configuration under its old name", plan: resources{replace(config, settings, `{'id':'?','arn':'?'}`),
			update("aws_msk_cluster.k", broker, `{'configuration_info':'?'}`).After(config).Refers("configuration_info", config)},
			want: "blocked name-collision"},
		{name: "a model in a method", plan: resources{remove("aws_api_gateway_model.m", `{'id':'a1b2c3','name':'Pet'}`),
			update("aws_api_gateway_method.m", `{'id':'m','request_models':{'application/json':'Pet'}}`, `{'request_models':null}`).After("aws_api_gateway_model.m")},
			want: "staged delete-before-detach"},
		{name: "a set in a standalone rule", plan: resources{remove("aws_wafv2_ip_set.s", ipSet),
			keep("aws_wafv2_web_acl_rule.r", `{'name':'r','statement':[{'ip_set_reference_statement':[{'arn':'arn:aws:wafv2:r:1:regional/ipset/s/1a2b3c4d-0000'}]}]}`)},
			want: "blocked still-held"},
		{name: "a group in a type that no rule names", plan: resources{remove(sg, oldSG),
			update("aws_datasync_agent.a", `{'id':'a','security_group_arns':['sg-0000000a']}`, `{'security_group_arns':[]}`).After(sg)},
			want: "staged delete-before-detach"},
	})
}

func TestAWSHarmlessDeletes(t *testing.T) {
	const logs = `{'id':'lb','access_logs':[{'bucket':'shop-logs-1'}]}`
	check(t, []example{
		{name: "a bucket's policy has the bucket's id", plan: resources{remove("aws_s3_bucket_policy.p", `{'id':'shop-logs-1','bucket':'shop-logs-1'}`),
			update("aws_lb.l", logs, `{'access_logs':[]}`).After("aws_s3_bucket_policy.p")}, want: "clear"},
		{name: "an address in a firewall rule", plan: resources{remove("aws_eip.e", `{'id':'eipalloc-0000000a','public_ip':'203.0.113.9'}`),
			update(sg, `{'id':'sg-0000000a','ingress':[{'cidr_blocks':['203.0.113.9/32']}]}`, `{'ingress':[]}`).After("aws_eip.e")}, want: "clear"},
		{name: "a subnet's range in a firewall rule", plan: resources{remove("aws_subnet.s", `{'id':'subnet-0000000a','cidr_block':'10.0.1.0/24'}`),
			update(sg, `{'id':'sg-0000000a','ingress':[{'cidr_blocks':['10.0.1.0/24']}]}`, `{'ingress':[]}`).After("aws_subnet.s")}, want: "clear"},
		{name: "a network leaves a private zone", plan: resources{remove("aws_vpc.v", `{'id':'vpc-0000000a'}`),
			update("aws_route53_zone.z", `{'id':'Z1','vpc':[{'vpc_id':'vpc-0000000a'}]}`, `{'vpc':[]}`).After("aws_vpc.v")}, want: "clear"},
		{name: "a certificate in a parameter", plan: resources{remove("aws_acm_certificate.c", `{'id':'arn:aws:acm:r:1:certificate/1a'}`),
			update("aws_ssm_parameter.p", `{'id':'p','value':'arn:aws:acm:r:1:certificate/1a'}`, `{'value':'none'}`).After("aws_acm_certificate.c")}, want: "clear"},
		{name: "a scaling policy in an alarm", plan: resources{remove("aws_appautoscaling_policy.p", `{'id':'p','arn':'arn:aws:autoscaling:r:1:scalingPolicy:1a'}`),
			update("aws_cloudwatch_metric_alarm.a", `{'id':'a','alarm_actions':['arn:aws:autoscaling:r:1:scalingPolicy:1a']}`, `{'alarm_actions':[]}`).After("aws_appautoscaling_policy.p")},
			want: "clear"},
		{name: "a client leaves a listener", plan: resources{remove("aws_cognito_user_pool_client.c", `{'id':'4abc5def6ghi','name':'web'}`),
			update("aws_lb_listener.l", `{'id':'l','default_action':[{'authenticate_cognito':[{'user_pool_client_id':'4abc5def6ghi'}]}]}`, `{'default_action':[]}`).After("aws_cognito_user_pool_client.c")},
			want: "clear"},
	})
}

func TestAWSLostAttachments(t *testing.T) {
	const target = `{'id':'service/c/s','resource_id':'service/c/s','scalable_dimension':'ecs:service:DesiredCount'}`
	check(t, []example{
		{name: "a function's permission", plan: resources{replace("aws_lambda_function.f", `{'id':'f','function_name':'f'}`, `{'id':'?'}`),
			keep("aws_lambda_permission.p", `{'id':'p','function_name':'f'}`).After("aws_lambda_function.f")}, want: "clear lost-attachment"},
		{name: "a target's policy", plan: resources{replace("aws_appautoscaling_target.t", target, `{'id':'?'}`),
			keep("aws_appautoscaling_policy.p", `{'id':'p','name':'p','resource_id':'service/c/s'}`).After("aws_appautoscaling_target.t")}, want: "clear lost-attachment"},
		{name: "an entry's policy", plan: resources{
			replace("aws_eks_access_entry.e", `{'id':'a:admin','cluster_name':'a','principal_arn':'arn:aws:iam::1:role/admin'}`, `{'id':'?'}`),
			keep("aws_eks_access_policy_association.p", `{'id':'p','cluster_name':'a','principal_arn':'arn:aws:iam::1:role/admin'}`)}, want: "clear lost-attachment"},
	})
}

func TestAWSNames(t *testing.T) {
	const route = `{'id':'r','transit_gateway_route_table_id':'tgw-rtb-0000000a','destination_cidr_block':'10.0.0.0/8'}`
	check(t, []example{
		{name: "a role's name in another case", plan: resources{keep("aws_iam_role.a", `{'id':'Deploy','name':'Deploy'}`), create("aws_iam_role.b", `{'name':'deploy'}`)},
			want: "blocked name-collision"},
		{name: "a route changes its address", plan: resources{remove("aws_ec2_transit_gateway_route.a", route), create("aws_ec2_transit_gateway_route.b", route)},
			want: "staged identity-race"},
		{name: "APIs may share a name", plan: resources{keep("aws_api_gateway_rest_api.a", `{'id':'a1b2c3','name':'shop'}`), create("aws_api_gateway_rest_api.b", `{'name':'shop'}`)},
			want: "clear"},
		{name: "two clusters have one add-on", plan: resources{keep("aws_eks_addon.a", `{'id':'a:coredns','cluster_name':'a','addon_name':'coredns'}`),
			create("aws_eks_addon.b", `{'cluster_name':'b','addon_name':'coredns'}`)}, want: "clear"},
		{name: "a new version of a recipe", plan: resources{keep("aws_imagebuilder_image_recipe.a", `{'id':'a','name':'base','version':'1.0.0'}`),
			create("aws_imagebuilder_image_recipe.b", `{'name':'base','version':'1.0.1'}`)}, want: "clear"},
		{name: "schedules in two groups", plan: resources{keep("aws_scheduler_schedule.a", `{'id':'a/nightly','name':'nightly','group_name':'a'}`),
			create("aws_scheduler_schedule.b", `{'name':'nightly','group_name':'b'}`)}, want: "clear"},
		{name: "one service name in two namespaces", plan: resources{
			keep("aws_service_discovery_service.a", `{'id':'srv-1','name':'web','namespace_id':'ns-1','dns_config':[{'namespace_id':'ns-1'}]}`),
			create("aws_service_discovery_service.b", `{'name':'web','namespace_id':'?','dns_config':[{'namespace_id':'ns-2'}]}`)}, want: "clear"},
	})
}
