resource "mysql_database" "this" {}

output "id" { value = mysql_database.this.id }
