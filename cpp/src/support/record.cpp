#include "support/record.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "anyview/error.hpp"

namespace anyview {
namespace {

template <class Values>
const Values& values_of(const Record& record, const std::string& name, std::size_t count) {
  const Record::Entry* entry = record.find(name);
  if (!entry) throw InputError("'" + name + "' is missing");
  const Values* values = std::get_if<Values>(entry);
  if (!values) throw InputError("'" + name + "' has the wrong type");
  if (count != Record::kAnyCount && values->size() != count) {
    throw InputError("'" + name + "' has " + std::to_string(values->size()) + " values, not " +
                     std::to_string(count));
  }
  return *values;
}

template <class T>
const std::vector<T>& find_within(const Record& record, const std::string& name, std::size_t count,
                                  T low, T high) {
  const auto& values = values_of<std::vector<T>>(record, name, count);
  if (std::ranges::all_of(values, [=](T value) { return value >= low && value <= high; })) {
    return values;
  }
  std::ostringstream message;
  message << "'" << name << "' must be from " << low << " to " << high;
  throw InputError(message.str());
}

}  // namespace

const Record::Entry* Record::find(const std::string& name) const {
  if (const auto own = entries.find(name); own != entries.end()) return &own->second;
  for (const std::string& prefix : prefixes) {
    if (const Entry* entry = whole->find(prefix + name)) return entry;
  }
  return nullptr;
}

const Record::Floats& Record::floats(const std::string& name, std::size_t count,
                                     float bound) const {
  return find_within(*this, name, count, -bound, bound);
}

const Record::Integers& Record::integers(const std::string& name, std::size_t count, int low,
                                         int high) const {
  return find_within<std::int32_t>(*this, name, count, low, high);
}

const Record::Texts& Record::texts(const std::string& name, std::size_t count) const {
  return values_of<Texts>(*this, name, count);
}

float Record::number(const std::string& name, float low, float high) const {
  return find_within(*this, name, 1, low, high)[0];
}

int Record::integer(const std::string& name, int low, int high) const {
  return integers(name, 1, low, high)[0];
}

const std::string& Record::text(const std::string& name) const { return texts(name, 1)[0]; }

}  // namespace anyview
