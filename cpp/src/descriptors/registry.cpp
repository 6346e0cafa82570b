#include "anyview/error.hpp"
#include "descriptors/descriptor.hpp"

namespace anyview {

using Factory = std::unique_ptr<Descriptor>(const Record&);

Factory make_ksc, make_larp, make_relational;

std::unique_ptr<Descriptor> make_descriptor(const Record& record) {
  const std::string& name = record.text("descriptor");
  if (name == "ksc") return make_ksc(record);
  if (name == "larp") return make_larp(record);
  if (name == "relational") return make_relational(record);
  throw InputError("this release has no descriptor '" + name + "'");
}

}  // namespace anyview
