locals {
  description = "first"
}
