// cJSON: a prebuilt C library that calls malloc.
#include <cjson/cJSON.h>

#include <memory>

#include "../support/expect.hpp"

struct Document {
  cJSON* root = cJSON_Parse(R"({"name": "numatype", "sizes": [1, 2, 3]})");

  ~Document() { cJSON_Delete(root); }
  void set(const char* key, const char* text) { cJSON_AddStringToObject(root, key, text); }
};

static int check_items(const cJSON* item, int k) {
  int count = 0;
  for (; item != nullptr; item = item->next) {
    expect_on(item, k, "item");
    if (item->string != nullptr) expect_on(item->string, k, "key");
    if (item->valuestring != nullptr) expect_on(item->valuestring, k, "text");
    count += 1 + check_items(item->child, k);
  }
  return count;
}

int main() {
  const auto document = std::make_unique<numa<Document, 3>>();
  document->set("added", "later");
  expect(check_items(document->root, 3) == 7, "number of items");

  const Document plain;
  expect_ordinary(plain.root, "a plain document");
  return finish();
}
