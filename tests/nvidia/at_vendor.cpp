#include "support/cases.hpp"

namespace support {

void keep_in_vendor_range(test_case& item) {
  if (item.kind == family::subnormal || item.kind == family::largest) item.kind = family::exact;
  item.label = name_of(item.kind);
}

}  // namespace support
