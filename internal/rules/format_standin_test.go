package rules

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTemporaryNames(t *testing.T) {
	known, free := all(t), func(string) bool { return false }
	groups := known.StandInFor("aws_lb_target_group")
	if got := groups.Temporary("web", free); got != "web-tfunwind" {
		t.Errorf("a short name gives %q", got)
	}
	if got := groups.Temporary("web", func(name string) bool { return name == "web-tfunwind" }); !regexp.MustCompile(`^web\w{6}-tfunwind$`).MatchString(got) {
		t.Errorf("where that is taken, it gives %q", got)
	}
	if got := groups.Temporary("not_valid", free); got != "" {
		t.Errorf("a name that cannot be made valid gives %q", got)
	}
	if got := known.StandInFor("aws_security_group").Temporary(strings.Repeat("€", 85), free); !utf8.ValidString(got) || got == "" {
		t.Errorf("a long name is cut to %q", got)
	}
	// Each rule must cope with the longest names, also with two that differ only at the end.
	for _, r := range known.StandIns {
		stem := strings.Repeat("a", max(r.Longest, 2)-1)
		one, other := r.Temporary(stem+"1", free), r.Temporary(stem+"2", free)
		if one == "" || one == other || r.Longest > 0 && len(one) > r.Longest {
			t.Errorf("%s gives %q and %q", r.ID, one, other)
		}
	}
}

func TestNoStandInForWhatHoldsData(t *testing.T) {
	known := all(t)
	known.Override(&File{StandIns: []StandIn{{Types: Globs{"aws_security_group"}, Effect: None}}})
	for _, typ := range []string{
		"aws_db_instance", "aws_s3_bucket", "aws_dynamodb_table", "aws_cloudwatch_log_group", "aws_sqs_queue", "aws_cloudfront_key_value_store",
		"google_compute_disk", "google_compute_address", "azurerm_resource_group", "azurerm_storage_account", "aws_security_group",
	} {
		if r := known.StandInFor(typ); r != nil {
			t.Errorf("%s allows one for %s", r.ID, typ)
		}
	}
}
