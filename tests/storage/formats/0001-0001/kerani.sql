CREATE TABLE records_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT records_version_pkc PRIMARY KEY (version_num)
);
REPLACE INTO records_version VALUES ('0001');
CREATE TABLE allowed_chats (
	name VARCHAR(255) NOT NULL,
	created_at DATETIME NOT NULL,
	PRIMARY KEY (name)
);
CREATE TABLE applications (
	id INTEGER NOT NULL,
	uid VARCHAR(255) NOT NULL,
	owner VARCHAR(255) NOT NULL,
	data JSON NOT NULL,
	reply_to JSON NOT NULL,
	remind_on DATE,
	version INTEGER NOT NULL,
	updated_at DATETIME NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (uid)
);
REPLACE INTO applications VALUES (1, '2f7ba6b6da8d45f882a7e513fa974d3f', 'owner', '{"id": "2f7ba6b6da8d45f882a7e513fa974d3f", "session_id": "cli:interview", "language": "en", "status": "collecting", "closed": false, "request": {"jurisdiction": "nsw", "agency_name": null, "agency_email": null, "applicant_name": null, "applicant_contact": null, "applicant_type": null, "applicant_organization": null, "charity_status": null, "public_interest_justification": null, "start_date": null, "end_date": null, "targets": [], "keywords": [], "records": null, "concessions": [], "previous_agencies": []}, "asking": "agency_name", "definitions": {}, "document": null, "tracking": {"events": [], "place": null, "confirmation": null, "clarification": null, "last_draft": null, "muted": false, "told": []}, "written_on": null, "progress": {"declined": [], "numbered": [], "stated_jurisdiction": "nsw", "exact_keywords": false, "last_answered": null, "doubted": null, "parked": false}}', '{"session_id": "cli:interview", "address": {}}', NULL, 1, '2026-12-25 14:17:56.413926');
REPLACE INTO applications VALUES (2, 'c92c17ec00fc4303ae6176b6b5eef1c9', 'telegram:7', '{"id": "c92c17ec00fc4303ae6176b6b5eef1c9", "session_id": "cli:1", "language": "en", "status": "generated", "closed": false, "request": {"jurisdiction": "federal", "agency_name": "Department of Examples", "agency_email": "access@agency.example", "applicant_name": "Alex Example", "applicant_contact": "alex_e@example.org", "applicant_type": "individual", "applicant_organization": null, "charity_status": null, "public_interest_justification": "The records bear on public spending.", "start_date": "2024-07-01", "end_date": "2025-06-30", "targets": [{"name": "Deputy Secretary", "role": null, "direction": "both"}], "keywords": ["koala", "habitat"], "records": null, "concessions": [], "previous_agencies": []}, "asking": null, "definitions": {}, "document": "…", "tracking": {"events": [{"kind": "lodged", "day": "2027-02-01", "undated": false, "detail": null, "received": null, "due": null, "days": null, "unit": null, "reference": null}], "place": null, "confirmation": null, "clarification": null, "last_draft": null, "muted": false, "told": []}, "written_on": null, "progress": {"declined": [], "numbered": [], "stated_jurisdiction": null, "exact_keywords": false, "last_answered": null, "doubted": null, "parked": false}}', '{"session_id": "telegram:7", "address": {"chat": 7, "topic": null}}', '2027-02-16', 1, '2026-12-25 14:17:56.591108');
CREATE INDEX ix_applications_owner ON applications (owner);
CREATE INDEX ix_applications_remind_on ON applications (remind_on);
CREATE TABLE collections (
	name VARCHAR(255) NOT NULL,
	public BOOLEAN NOT NULL,
	PRIMARY KEY (name)
);
REPLACE INTO collections VALUES ('compliance_docs', 0);
CREATE TABLE contexts (
	session_id VARCHAR(255) NOT NULL,
	data JSON NOT NULL,
	exchanges INTEGER NOT NULL,
	summary_collections JSON NOT NULL,
	version INTEGER NOT NULL,
	updated_at DATETIME NOT NULL,
	PRIMARY KEY (session_id)
);
REPLACE INTO contexts VALUES ('cli:short', '[{"query": "Where do visitors park?", "response": "According to Parking 🐨: “Visitors park in the basement.” [1]", "timestamp": "2026-12-25T14:17:54"}]', 1, '[]', 1, '2026-12-25 14:17:54.946874');
REPLACE INTO contexts VALUES ('cli:long', '{"summary": "Q: My ticket number is T1234. A: Noted.", "history": [{"query": "Thank you", "response": "You''re welcome.", "timestamp": "2026-12-25T14:17:55"}]}', 1, '[]', 12, '2026-12-25 14:17:55.665826');
REPLACE INTO contexts VALUES ('cli:interview', '[{"query": "I want to make a GIPA request", "response": "Let''s draft your application. Answer in any order; you can correct anything, ask “why?”, or say “cancel”.\n\nWhich agency holds the records?", "timestamp": "2026-12-25T14:17:56"}]', 1, '[]', 1, '2026-12-25 14:17:56.436706');
CREATE INDEX ix_contexts_exchanges ON contexts (exchanges);
CREATE TABLE documents (
	id INTEGER NOT NULL,
	file_key VARCHAR(255),
	"key" VARCHAR(255),
	collection VARCHAR(255) NOT NULL,
	origin TEXT NOT NULL,
	source_id TEXT,
	version INTEGER NOT NULL,
	reserved INTEGER NOT NULL,
	revision INTEGER NOT NULL,
	name TEXT NOT NULL,
	facts JSON NOT NULL,
	corrections JSON NOT NULL,
	original VARCHAR(255),
	digest VARCHAR(255),
	recipe VARCHAR(255),
	updated_at DATETIME NOT NULL,
	PRIMARY KEY (id),
	UNIQUE ("key")
);
REPLACE INTO documents VALUES (1, '42f0f09c30cdedc26e05e0d6edd76c2284cba3345041816b404912f943f5d724', 'cea081049b4b61f1f485239483dc55ccee1491456eb2d955b21a688ac3a2d1b2', 'compliance_docs', 'upload:/parking 🐨.md', NULL, 1, 1, 1, 'parking 🐨.md', '{"title": "Parking 🐨"}', '{}', '8b488adf75b12b90562a0ffbd171b4a1c91a58f136ab3f0999f9bdf49788b30a', '8b488adf75b12b90562a0ffbd171b4a1c91a58f136ab3f0999f9bdf49788b30a', '021679a9ebbb32dceffcfe41527c2e4a7fe5f3811f5d0bbebe13ba8560722b26', '2026-12-25 14:17:43.046886');
CREATE INDEX ix_documents_collection ON documents (collection);
CREATE INDEX ix_documents_file_key ON documents (file_key);
CREATE INDEX ix_documents_original ON documents (original);
CREATE INDEX ix_documents_recipe ON documents (recipe);
CREATE INDEX ix_documents_revision ON documents (revision);
CREATE TABLE escalations (
	id INTEGER NOT NULL,
	session_id VARCHAR(255) NOT NULL,
	sender VARCHAR(255) NOT NULL,
	message TEXT NOT NULL,
	handled BOOLEAN NOT NULL,
	created_at DATETIME NOT NULL,
	PRIMARY KEY (id)
);
CREATE INDEX ix_escalations_sender ON escalations (sender);
CREATE TABLE inbox (
	id INTEGER NOT NULL,
	uid VARCHAR(255) NOT NULL,
	channel VARCHAR(255) NOT NULL,
	lane VARCHAR(255) NOT NULL,
	person VARCHAR(255) NOT NULL,
	payload TEXT NOT NULL,
	state VARCHAR(255) NOT NULL,
	attempts INTEGER NOT NULL,
	progress INTEGER NOT NULL,
	error TEXT,
	created_at DATETIME NOT NULL,
	not_before DATETIME NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (uid)
);
REPLACE INTO inbox VALUES (1, 'dad68ddd5f191638700c6e4d11fc64b4', 'telegram', 'telegram:9', 'telegram:9', '{"message":{"channel":"telegram","external_id":"1","sender":{"id":"telegram:9","identities":["telegram:9"],"language":null,"email":null},"place":{"session_id":"telegram:9","address":{"chat":9,"topic":null}},"text":"Where do visitors park?","attachments":[],"shared_chat":null,"private_place":null,"outsiders_present":false,"unsupported":false,"edited":false,"forwarded":""},"guardrails":[],"too_long":false}', 'waiting', 0, 0, NULL, '2026-12-25 14:17:56.628805', '2026-12-25 14:17:56.628808');
CREATE INDEX ix_inbox_lane ON inbox (state, lane, id);
CREATE INDEX ix_inbox_person ON inbox (person);
CREATE TABLE job_runs (
	job VARCHAR(255) NOT NULL,
	slot DATETIME NOT NULL,
	status VARCHAR(255) NOT NULL,
	result TEXT NOT NULL,
	started_at DATETIME NOT NULL,
	finished_at DATETIME,
	PRIMARY KEY (job, slot)
);
REPLACE INTO job_runs VALUES ('compact', '2026-12-25 14:17:55.602894', 'done', 'conversations compacted: 0', '2026-12-25 14:17:55.650020', '2026-12-25 14:17:55.686772');
CREATE TABLE leases (
	name VARCHAR(255) NOT NULL,
	token INTEGER NOT NULL,
	holder VARCHAR(255) NOT NULL,
	expires_at DATETIME NOT NULL,
	PRIMARY KEY (name)
);
REPLACE INTO leases VALUES ('inbox:cli:short', 1, '', '2026-12-25 14:17:54.921715');
REPLACE INTO leases VALUES ('inbox:cli:long', 11, '', '2026-12-25 14:17:55.577107');
REPLACE INTO leases VALUES ('job:compact', 1, '', '2026-12-25 14:17:55.720406');
REPLACE INTO leases VALUES ('inbox:cli:interview', 1, '', '2026-12-25 14:17:56.413272');
CREATE INDEX ix_leases_holder ON leases (holder);
CREATE TABLE library_revision (
	id INTEGER NOT NULL,
	revision INTEGER NOT NULL,
	PRIMARY KEY (id)
);
REPLACE INTO library_revision VALUES (1, 1);
CREATE TABLE members (
	name VARCHAR(255) NOT NULL,
	created_at DATETIME NOT NULL,
	PRIMARY KEY (name)
);
REPLACE INTO members VALUES ('telegram:9', '2026-12-25 14:17:56.606446');
CREATE TABLE notes (
	name VARCHAR(255) NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
CREATE TABLE originals (
	digest VARCHAR(255) NOT NULL,
	part INTEGER NOT NULL,
	data BLOB NOT NULL,
	PRIMARY KEY (digest, part)
);
REPLACE INTO originals VALUES ('8b488adf75b12b90562a0ffbd171b4a1c91a58f136ab3f0999f9bdf49788b30a', 0, X'56697369746F7273207061726B20696E2074686520626173656D656E742E');
CREATE TABLE outbox (
	id INTEGER NOT NULL,
	uid VARCHAR(255) NOT NULL,
	channel VARCHAR(255) NOT NULL,
	lane VARCHAR(255) NOT NULL,
	person VARCHAR(255) NOT NULL,
	payload TEXT NOT NULL,
	state VARCHAR(255) NOT NULL,
	attempts INTEGER NOT NULL,
	progress INTEGER NOT NULL,
	error TEXT,
	created_at DATETIME NOT NULL,
	not_before DATETIME NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (uid)
);
REPLACE INTO outbox VALUES (1, '23547e4e760d4a0ab4db89fe167ed8d5', 'telegram', 'telegram:8', 'telegram:8', '{"address":{"chat":8,"topic":null},"message":{"text":"A reply that waited.","language":"en","citations":[],"choices":[],"files":[],"turn_id":null,"draft":null}}', 'waiting', 0, 0, NULL, '2026-12-25 14:17:56.591304', '2026-12-25 14:17:56.591310');
CREATE INDEX ix_outbox_lane ON outbox (state, lane, id);
CREATE INDEX ix_outbox_person ON outbox (person);
CREATE TABLE pairing_codes (
	digest VARCHAR(255) NOT NULL,
	expires_at DATETIME NOT NULL,
	PRIMARY KEY (digest)
);
CREATE TABLE search_history (
	id INTEGER NOT NULL,
	query_key VARCHAR(255) NOT NULL,
	"query" TEXT NOT NULL,
	url VARCHAR(255) NOT NULL,
	title TEXT NOT NULL,
	published DATE,
	text TEXT NOT NULL,
	found_at DATETIME NOT NULL,
	PRIMARY KEY (id)
);
CREATE INDEX ix_search_history_found_at ON search_history (found_at);
CREATE INDEX ix_search_history_query_key ON search_history (query_key);
CREATE INDEX ix_search_history_url ON search_history (url);
CREATE TABLE seen_files (
	"key" VARCHAR(255) NOT NULL,
	collection VARCHAR(255) NOT NULL,
	path TEXT NOT NULL,
	stamp VARCHAR(255) NOT NULL,
	folders TEXT NOT NULL,
	problem TEXT,
	PRIMARY KEY ("key")
);
CREATE INDEX ix_seen_files_collection ON seen_files (collection);
CREATE TABLE token_usage (
	day DATE NOT NULL,
	input_tokens BIGINT NOT NULL,
	output_tokens BIGINT NOT NULL,
	PRIMARY KEY (day)
);
CREATE TABLE turns (
	id INTEGER NOT NULL,
	uid VARCHAR(255) NOT NULL,
	session_id VARCHAR(255) NOT NULL,
	sender VARCHAR(255) NOT NULL,
	"query" TEXT NOT NULL,
	response TEXT NOT NULL,
	outcome VARCHAR(255) NOT NULL,
	reply JSON NOT NULL,
	collections JSON NOT NULL,
	standing VARCHAR(255) NOT NULL,
	rating INTEGER,
	created_at DATETIME NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (uid)
);
REPLACE INTO turns VALUES (1, '8cb7e60e9c624ea2bdc225056a12702c', 'cli:short', 'owner', 'Where do visitors park?', 'According to Parking 🐨: “Visitors park in the basement.” [1]', 'answered', '{"text": "According to Parking 🐨: “Visitors park in the basement.” [1]", "outcome": "answered", "language": "en", "citations": [{"n": 1, "document": "parking 🐨.md", "source_id": "doc-1", "page": null, "locator": null, "quote": "Visitors park in the basement.", "url": null, "document_id": 1}], "conflicts": [], "gipa": null, "guardrails": [], "trace": [{"step": "ask_aggregator", "ms": 9943, "input_tokens": 0, "output_tokens": 0}, {"step": "sequential_thinking", "ms": 43, "input_tokens": 0, "output_tokens": 0}, {"step": "search_documents", "ms": 726, "input_tokens": 0, "output_tokens": 0}], "choices": []}', '["compliance_docs"]', 'history', NULL, '2026-12-25 14:17:54.931653');
REPLACE INTO turns VALUES (2, 'd996d656c2dc44b1b2133a917990d745', 'cli:long', 'owner', 'My ticket number is T1234.', 'Noted.', 'chat', '{"text": "Noted.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:54.991668');
REPLACE INTO turns VALUES (3, '0a2f82670b07464f9d52d72d6ddfc90d', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.053980');
REPLACE INTO turns VALUES (4, 'd7dae7e7c3aa4ab797ddf3e43981c49a', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.117546');
REPLACE INTO turns VALUES (5, '828d0bce6cc54f7b9d9817a4a4b1c49c', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.185472');
REPLACE INTO turns VALUES (6, 'a94a1dc386fb4bd495f51c118dca9633', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.266025');
REPLACE INTO turns VALUES (7, '0881b66b869a461cbbd136a85ad677a7', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.303026');
REPLACE INTO turns VALUES (8, 'e642314fe4b940ecbdd0e3c6df7891ad', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.381237');
REPLACE INTO turns VALUES (9, 'dd28f2cc127b4fa38b3eff5ed0edaa42', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.434948');
REPLACE INTO turns VALUES (10, 'fee6b3dbf07b4e1ba3c5f90a426d7f85', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.464774');
REPLACE INTO turns VALUES (11, '3862a43d2f4a4cbf94f15fda76058065', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'summary', NULL, '2026-12-25 14:17:55.538245');
REPLACE INTO turns VALUES (12, '76fe0574f7b14e8689f88065e7296b06', 'cli:long', 'owner', 'Thank you', 'You''re welcome.', 'chat', '{"text": "You''re welcome.", "outcome": "chat", "language": "en", "citations": [], "conflicts": [], "gipa": null, "guardrails": [], "trace": [], "choices": []}', '[]', 'history', NULL, '2026-12-25 14:17:55.577619');
REPLACE INTO turns VALUES (13, '6ff6f5b670d64faeb6c0eaaf00a75d77', 'cli:interview', 'owner', 'I want to make a GIPA request', 'Let''s draft your application. Answer in any order; you can correct anything, ask “why?”, or say “cancel”.

Which agency holds the records?', 'asking', '{"text": "Let''s draft your application. Answer in any order; you can correct anything, ask “why?”, or say “cancel”.\n\nWhich agency holds the records?", "outcome": "asking", "language": "en", "citations": [], "conflicts": [], "gipa": {"status": "collecting", "asking": "agency_name", "data": {"jurisdiction": "nsw", "agency_name": null, "agency_email": null, "applicant_name": null, "applicant_contact": null, "applicant_type": null, "applicant_organization": null, "charity_status": null, "public_interest_justification": null, "start_date": null, "end_date": null, "targets": [], "keywords": [], "records": null, "concessions": [], "previous_agencies": [], "fee_reduction_eligible": false, "summary_sentence": null}, "document": null}, "guardrails": [], "trace": [{"step": "gipa_start_request", "ms": 601, "input_tokens": 0, "output_tokens": 0}], "choices": []}', '["person:owner"]', 'history', NULL, '2026-12-25 14:17:56.414177');
CREATE INDEX ix_turns_created_at ON turns (created_at);
CREATE INDEX ix_turns_outcome ON turns (outcome, id);
CREATE INDEX ix_turns_sender ON turns (sender);
CREATE INDEX ix_turns_session ON turns (session_id, standing, id);
