# Nothing is destroyed, and two priorities change hands only in a workspace that a comparison names.

resource "aws_lb_listener_rule" "api" {
  listener_arn = "listener"
  # want change_name_taken error `This change gives aws_lb_listener_rule.api the priority that aws_lb_listener_rule.admin still has, so the apply fails. Neither can go first: give one of them a spare value, and apply that first. Seen in workspace prod.`
  priority     = terraform.workspace == "prod" ? 20 : 1
}

resource "aws_lb_listener_rule" "admin" {
  listener_arn = "listener"
  # want change_name_taken error `This change gives aws_lb_listener_rule.admin the priority that aws_lb_listener_rule.api still has, so the apply fails. Neither can go first: give one of them a spare value, and apply that first. Seen in workspace prod.`
  priority     = terraform.workspace == "prod" ? 10 : 2
}
