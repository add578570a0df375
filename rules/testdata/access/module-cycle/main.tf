# The network reads from the schema, so the schema cannot wait for the whole of it.
module "network" {
  source = "./network"
  note   = module.schema.id
}

resource "aws_db_instance" "main" {
  vpc_security_group_ids = [module.network.group]
  skip_final_snapshot    = true
}

provider "mysql" { endpoint = aws_db_instance.main.endpoint }

# want provider_access_order warning `both fail\. Order them through depends_on in an output, since`
module "schema" { source = "./schema" }
