#include "rules/rule_pack.hpp"

#include <cstring>
#include <type_traits>

namespace cuda_err::rules {
namespace {

/// Hands each field of `item` to `archive`, so that packing and unpacking cannot disagree.
template <typename Item, typename Archive>
void visit_fields(Item& item, Archive& archive) {
  const auto each = [&](auto&... fields) { (archive(fields), ...); };
  using Plain = std::remove_const_t<Item>;
  if constexpr (std::is_same_v<Plain, match::Literal>) {
    each(item.text, item.starts_word, item.ends_word);
  } else if constexpr (std::is_same_v<Plain, Wording>) {
    each(item.source, item.strength, item.regex, item.literals, item.gates, item.before,
         item.after);
  } else if constexpr (std::is_same_v<Plain, WordingGroup>) {
    each(item.wordings, item.near, item.not_near, item.unless, item.titles_only, item.in_code);
  } else if constexpr (std::is_same_v<Plain, Example>) {
    each(item.text, item.line, item.matches);
  } else if constexpr (std::is_same_v<Plain, Definition>) {
    each(item.name, item.formula);
  } else if constexpr (std::is_same_v<Plain, DiagnosisCase>) {
    each(item.conditions, item.sentence);
  } else if constexpr (std::is_same_v<Plain, DiagnosisExample>) {
    each(item.log, item.expected, item.line);
  } else if constexpr (std::is_same_v<Plain, Diagnosis>) {
    each(item.signatures, item.message_patterns, item.log_patterns, item.rank_patterns,
         item.definitions, item.cases, item.examples, item.file, item.line, item.built_in);
  } else if constexpr (std::is_same_v<Plain, RuleFile>) {
    each(item.rules, item.diagnoses);
  } else {
    each(item.id, item.role, item.gpu_side, item.meaning, item.advice, item.general_advice,
         item.usual_fixes, item.priority, item.replaces, item.fallback, item.incidental,
         item.groups, item.examples, item.file, item.line, item.built_in);
  }
}

template <typename T>
concept List = requires(T list) {
  list.resize(0);
};

struct Packer {
  std::string bytes;

  template <typename T>
  void operator()(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (List<T>) {
      (*this)(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) (*this)(item);
    } else {
      visit_fields(value, *this);
    }
  }
};

struct Unpacker {
  const char* next;

  template <typename T>
  void operator()(T& value) {
    if constexpr (std::is_scalar_v<T>) {
      std::memcpy(&value, next, sizeof value);
      next += sizeof value;
    } else if constexpr (std::is_same_v<T, std::string>) {
      const std::uint32_t size = count();
      value = std::string(next, size);
      next += size;
    } else if constexpr (List<T>) {
      value.resize(count());
      for (auto& item : value) (*this)(item);
    } else {
      visit_fields(value, *this);
    }
  }

  std::uint32_t count() {
    std::uint32_t size = 0;
    (*this)(size);
    return size;
  }
};

}  // namespace

std::string pack_rules(const RuleFile& rules) {
  Packer packer;
  packer(rules);
  return packer.bytes;
}

RuleFile unpack_rules(std::string_view bytes) {
  RuleFile rules;
  Unpacker{bytes.data()}(rules);
  return rules;
}

}  // namespace cuda_err::rules
