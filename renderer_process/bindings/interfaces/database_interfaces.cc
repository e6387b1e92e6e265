// https://w3c.github.io/IndexedDB/#async-api
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/database_values.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/indexed_db/cursor.h"
#include "renderer_process/web/indexed_db/factory.h"
#include "renderer_process/web/indexed_db/index.h"
#include "renderer_process/web/indexed_db/open_request.h"
#include "renderer_process/web/indexed_db/transaction.h"
#include "renderer_process/web/indexed_db/version_change_event.h"

namespace bulkhead::bindings {

template <typename Text>
bool Selects(CallSite& site, Value value, std::type_identity<std::vector<Text>>) {
  return IsSequence(site, value);
}

bool FromV8(CallSite& site, Value value, web::idb::TransactionMode& out) {
  return EnumFromV8(site, value, {"readonly", "readwrite", "versionchange"}, out);
}

bool FromV8(CallSite& site, Value value, web::idb::Durability& out) {
  return EnumFromV8(site, value, {"default", "strict", "relaxed"}, out);
}

bool FromV8(CallSite& site, Value value, web::idb::TransactionOptions& out) {
  return Dictionary(site, value).Read("durability", out.durability).Ok();
}

bool FromV8(CallSite& site, Value value, web::idb::StoreOptions& out) {
  return Dictionary(site, value).Read("autoIncrement", out.auto_increment).Read("keyPath", out.key_path).Ok();
}

bool FromV8(CallSite& site, Value value, web::idb::IndexOptions& out) {
  return Dictionary(site, value).Read("multiEntry", out.multi_entry).Read("unique", out.unique).Ok();
}

bool FromV8(CallSite& site, Value value, web::idb::VersionChangeEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("newVersion", out.new_version)
      .Read("oldVersion", out.old_version)
      .Ok();
}

namespace {

namespace idb = web::idb;

// Each world has its own, since all that it gives belongs to one realm.
Value IndexedDbOf(web::GlobalScope& global, web::ScriptRealm& caller) {
  Realm& realm = Realm::For(global, static_cast<Realm&>(caller).GetWorldId());
  const v8::Local<v8::Context> context = realm.Context();
  const v8::Context::Scope entered(context);
  const auto slot = v8::Private::ForApi(realm.Isolate(), IsolateData::Current().Name("indexedDB"));
  Value factory = context->Global()->GetPrivate(context, slot).FromMaybe(Value());
  if (!factory.IsEmpty() && factory->IsObject()) return factory;
  factory = Wrap(realm.Isolate(), *Make<idb::Factory>(realm));
  if (!factory.IsEmpty()) context->Global()->SetPrivate(context, slot, factory);
  return factory;
}

constexpr MemberSpec kRecordSourceMembers[] = {
    Method<&idb::RecordSource::Get>("get"),
    Method<&idb::RecordSource::GetKey>("getKey"),
    Method<&idb::RecordSource::GetAll>("getAll"),
    Method<&idb::RecordSource::GetAllKeys>("getAllKeys"),
    Method<&idb::RecordSource::GetAllRecords>("getAllRecords"),
    Method<&idb::RecordSource::Count>("count"),
    Method<&idb::RecordSource::OpenCursor>("openCursor"),
    Method<&idb::RecordSource::OpenKeyCursor>("openKeyCursor"),
};

// clang-format off
constexpr Interface kDatabaseInterfaces[] = {
    {"IDBFactory", kNoParent, kClass<idb::Factory>, {
        Exposed(kWindowAndWorkers),
        Method<&idb::Factory::Open>("open"),
        Method<&idb::Factory::DeleteDatabase>("deleteDatabase"),
        Method<&idb::Factory::Databases>("databases"),
        Method<&idb::Factory::Compare>("cmp"),
    }},
    {"IDBRequest", "EventTarget", kClass<idb::Request>, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::Request::Result>("result"),
        Readonly<&idb::Request::Error>("error"),
        Readonly<&idb::Request::Source>("source"),
        Readonly<&idb::Request::GetTransaction>("transaction"),
        Readonly<&idb::Request::ReadyState>("readyState"),
        EventHandler("onsuccess"),
        EventHandler("onerror"),
    }},
    {"IDBOpenDBRequest", "IDBRequest", kClass<idb::OpenRequest>, {
        Exposed(kWindowAndWorkers),
        EventHandler("onblocked"),
        EventHandler("onupgradeneeded"),
    }},
    {"IDBVersionChangeEvent", "Event", kClass<idb::VersionChangeEvent>, {
        Exposed(kWindowAndWorkers),
        EventConstructor<idb::VersionChangeEvent, idb::VersionChangeEventInit>(),
        Readonly<&idb::VersionChangeEvent::OldVersion>("oldVersion"),
        Readonly<&idb::VersionChangeEvent::NewVersion>("newVersion"),
    }},
    {"IDBDatabase", "EventTarget", kClass<idb::Connection>, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::Connection::Name>("name"),
        Readonly<&idb::Connection::Version>("version"),
        Readonly<&idb::Connection::StoreNames>("objectStoreNames"),
        Method<&idb::Connection::NewTransaction>("transaction"),
        Method<&idb::Connection::Close>("close"),
        Method<&idb::Connection::CreateStore>("createObjectStore"),
        Method<&idb::Connection::DeleteStore>("deleteObjectStore"),
        EventHandler("onabort"),
        EventHandler("onclose"),
        EventHandler("onerror"),
        EventHandler("onversionchange"),
    }},
    {"IDBTransaction", "EventTarget", kClass<idb::Transaction>, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::Transaction::StoreNames>("objectStoreNames"),
        Readonly<&idb::Transaction::ModeName>("mode"),
        Readonly<&idb::Transaction::DurabilityName>("durability"),
        Readonly<&idb::Transaction::Database>("db"),
        Readonly<&idb::Transaction::Error>("error"),
        Method<&idb::Transaction::StoreNamed>("objectStore"),
        Method<&idb::Transaction::Commit>("commit"),
        Method<&idb::Transaction::Abort>("abort"),
        EventHandler("onabort"),
        EventHandler("oncomplete"),
        EventHandler("onerror"),
    }},
    {"IDBObjectStore", kNoParent, kClass<idb::ObjectStore>, {
        Exposed(kWindowAndWorkers),
        Attribute<&idb::ObjectStore::Name, &idb::ObjectStore::SetName>("name"),
        Readonly<&idb::ObjectStore::KeyPath>("keyPath"),
        Readonly<&idb::ObjectStore::IndexNames>("indexNames"),
        Readonly<&idb::ObjectStore::GetTransaction>("transaction"),
        Readonly<&idb::ObjectStore::AutoIncrement>("autoIncrement"),
        Method<&idb::ObjectStore::Put>("put"),
        Method<&idb::ObjectStore::Add>("add"),
        Method<&idb::ObjectStore::Delete>("delete"),
        Method<&idb::ObjectStore::Clear>("clear"),
        Includes(kRecordSourceMembers),
        Method<&idb::ObjectStore::IndexNamed>("index"),
        Method<&idb::ObjectStore::CreateIndex>("createIndex"),
        Method<&idb::ObjectStore::DeleteIndex>("deleteIndex"),
    }},
    {"IDBIndex", kNoParent, kClass<idb::Index>, {
        Exposed(kWindowAndWorkers),
        Attribute<&idb::Index::Name, &idb::Index::SetName>("name"),
        Readonly<&idb::Index::GetStore>("objectStore"),
        Readonly<&idb::Index::KeyPath>("keyPath"),
        Readonly<&idb::Index::IsMultiEntry>("multiEntry"),
        Readonly<&idb::Index::IsUnique>("unique"),
        Includes(kRecordSourceMembers),
    }},
    {"IDBKeyRange", kNoParent, kClass<idb::KeyRange>, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::KeyRange::Lower>("lower"),
        Readonly<&idb::KeyRange::Upper>("upper"),
        Readonly<&idb::KeyRange::LowerOpen>("lowerOpen"),
        Readonly<&idb::KeyRange::UpperOpen>("upperOpen"),
        Static<&idb::KeyRange::Only>("only"),
        Static<&idb::KeyRange::LowerBound>("lowerBound"),
        Static<&idb::KeyRange::UpperBound>("upperBound"),
        Static<&idb::KeyRange::Bound>("bound"),
        Method<&idb::KeyRange::Includes>("includes"),
    }},
    {"IDBCursor", kNoParent, kClass<idb::Cursor>, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::Cursor::Source>("source"),
        Readonly<&idb::Cursor::DirectionName>("direction"),
        Readonly<&idb::Cursor::GetKey>("key"),
        Readonly<&idb::Cursor::PrimaryKey>("primaryKey"),
        Readonly<&idb::Cursor::GetRequest>("request"),
        Method<&idb::Cursor::Advance>("advance"),
        Method<&idb::Cursor::Continue>("continue"),
        Method<&idb::Cursor::ContinuePrimaryKey>("continuePrimaryKey"),
        Method<&idb::Cursor::Update>("update"),
        Method<&idb::Cursor::Delete>("delete"),
    }},
    {"IDBCursorWithValue", "IDBCursor", kParentClass, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::Cursor::GetValue>("value"),
    }},
    {"IDBRecord", kNoParent, kClass<idb::Record>, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::Record::GetKey>("key"),
        Readonly<&idb::Record::PrimaryKey>("primaryKey"),
        Readonly<&idb::Record::GetValue>("value"),
    }},
    {"DOMStringList", kNoParent, kClass<idb::NameList>, {
        Exposed(kWindowAndWorkers),
        Readonly<&idb::NameList::Length>("length"),
        Method<&idb::NameList::Item>("item"),
        Method<&idb::NameList::Contains>("contains"),
        IndexedGetter<&idb::NameList::Length, &idb::NameList::Item>(),
    }},
};
// clang-format on

}  // namespace

InterfaceTable DatabaseInterfaces() { return kDatabaseInterfaces; }

void AddIndexedDb(TemplateBuilder& builder) { builder.Add(Readonly<IndexedDbOf>("indexedDB")); }

}  // namespace bulkhead::bindings
