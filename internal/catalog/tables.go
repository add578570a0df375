package catalog

// These are all the tables, and how each is read. A table is a string and not a file of an embed.FS, which would have
// to be copied before it could be searched.

import _ "embed"

var (
	//go:embed data/access_rules.tsv
	accessRulesTable table
	//go:embed data/certificate_refusals.tsv
	certificateRefusalsTable table
	//go:embed data/certificate_uses.tsv
	certificateUsesTable table
	//go:embed data/certificates.tsv
	certificatesTable table
	//go:embed data/clients.tsv
	clientsTable table
	//go:embed data/dependencies.tsv
	dependenciesTable table
	//go:embed data/deployments.tsv
	deploymentsTable table
	//go:embed data/dns_records.tsv
	dnsRecordsTable table
	//go:embed data/dns_zones.tsv
	dnsZonesTable table
	//go:embed data/documents.tsv
	documentsTable table
	//go:embed data/encryption.tsv
	encryptionTable table
	//go:embed data/fills.tsv
	fillsTable table
	//go:embed data/held.tsv
	heldTable table
	//go:embed data/holders.tsv
	holdersTable table
	//go:embed data/identities.tsv
	identitiesTable table
	//go:embed data/identities.azurerm.tsv
	azurermIdentitiesTable table
	//go:embed data/inherited.tsv
	inheritedTable table
	//go:embed data/inline.tsv
	inlineTable table
	//go:embed data/lasting.tsv
	lastingTable table
	//go:embed data/lookups.tsv
	lookupsTable table
	//go:embed data/made_texts.tsv
	madeTextsTable table
	//go:embed data/name_limits.tsv
	nameLimitsTable table
	//go:embed data/parameters.tsv
	parametersTable table
	//go:embed data/places.tsv
	placesTable table
	//go:embed data/planned.tsv
	plannedTable table
	//go:embed data/protections.tsv
	protectionsTable table
	//go:embed data/providers.tsv
	providersTable table
	//go:embed data/refusals.tsv
	refusalsTable table
	//go:embed data/renewals.tsv
	renewalsTable table
	//go:embed data/replacements.tsv
	replacementsTable table
	//go:embed data/reserved.tsv
	reservedTable table
	//go:embed data/revisions.tsv
	revisionsTable table
	//go:embed data/servers.tsv
	serversTable table
	//go:embed data/stores.tsv
	storesTable table
	//go:embed data/undeletable.tsv
	undeletableTable table
	//go:embed data/unique_names.tsv
	uniqueNamesTable table
)

var (
	accessRulesTopic         = newTopic(accessRulesTable, one(readAccessRule))
	certificateRefusalsTopic = newTopic(certificateRefusalsTable, readCertificateRefusals)
	certificateUsesTopic     = newTopic(certificateUsesTable, readCertificateUses)
	certificatesTopic        = newTopic(certificatesTable, one(readCertificate))
	clientsTopic             = newTopic(clientsTable, one(readClient))
	dependenciesTopic        = newTopic(dependenciesTable, one(readDependency))
	deploymentsTopic         = newTopic(deploymentsTable, readArguments)
	dnsRecordsTopic          = newTopic(dnsRecordsTable, one(readDNSRecord))
	dnsZonesTopic            = newTopic(dnsZonesTable, one(readDNSZone))
	documentsTopic           = newTopic(documentsTable, eachArgument(readDocument))
	encryptionTopic          = newTopic(encryptionTable, readEncryptionRow)
	fillsTopic               = newTopic(fillsTable, eachArgument(readFill))
	heldTopic                = newTopic(heldTable, one(readHeld))
	holdersTopic             = newTopic(holdersTable, readHolders)
	identitiesTopic          = newTopic(identitiesTable, one(readIdentity))
	azurermIdentitiesTopic   = newTopic(azurermIdentitiesTable, one(readAzurermIdentity))
	inheritedTopic           = newTopic(inheritedTable, one(readInherited))
	inlineTopic              = newTopic(inlineTable, one(readInline))
	lastingTopic             = newTopic(lastingTable, readAttributes)
	lookupsTopic             = newTopic(lookupsTable, readLookups)
	madeTextsTopic           = newTopic(madeTextsTable, one(readMadeText))
	nameLimitsTopic          = newTopic(nameLimitsTable, one(readNameLimit))
	parametersTopic          = newTopic(parametersTable, readParameters)
	placesTopic              = newTopic(placesTable, one(readPlace))
	plannedTopic             = newTopic(plannedTable, one(readPlanned))
	protectionsTopic         = newTopic(protectionsTable, one(readProtection))
	refusalsTopic            = newTopic(refusalsTable, one(readRefusal))
	renewalsTopic            = newTopic(renewalsTable, one(readRenewal))
	replacementsTopic        = newTopic(replacementsTable, eachArgument(readReplacesWhen))
	reservedTopic            = newTopic(reservedTable, one(readReserved))
	revisionsTopic           = newTopic(revisionsTable, eachArgument(readRevision))
	serversTopic             = newTopic(serversTable, one(readServer))
	storesTopic              = newTopic(storesTable, one(readStore))
	undeletableTopic         = newTopic(undeletableTable, one(readUndeletable))
	uniqueNamesTopic         = newTopic(uniqueNamesTable, one(readUniqueName))

	// Only users state these. For the built-in types, the shapes do.
	replacingTopic = newTopic("", readArguments)
)
