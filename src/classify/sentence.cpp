#include "classify/sentence.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "text/byte_block.hpp"
#include "util/ascii.hpp"

namespace cuda_err::classify {
namespace {

using text::SpanKind;

/// The first line break, or with `in_prose` also the first closing mark, in [at, end); else `end`.
std::uint32_t find_stop(const char* text, std::uint32_t at, std::uint32_t end, bool in_prose) {
  for (; at < end; at += text::block_size) {
    const text::ByteBlock block = text::load_block(text + at);
    std::uint32_t stops = text::to_bits(block == '\n');
    if (in_prose) stops |= text::to_bits((block == '.') | (block == '!') | (block == '?'));
    if (stops != 0) return std::min<std::uint32_t>(at + std::countr_zero(stops), end);
  }
  return end;
}

bool ends_sentence(std::string_view text, std::size_t mark) {
  if (text[mark] == '\n' || mark + 1 == text.size()) return true;
  if (!is_space(text[mark + 1])) return false;
  const std::string_view before = text.substr(0, mark);
  return !before.ends_with("e.g") && !before.ends_with("i.e") && !before.ends_with("E.g") &&
         !before.ends_with(" vs");
}

}  // namespace

void split_sentences(const text::Document& document, std::vector<Sentence>& sentences) {
  sentences.clear();
  const std::string_view text = document.text;
  Sentence open;
  const auto close = [&](std::uint32_t end) {
    if (end > open.begin) {
      open.end = end;
      const std::string_view tail = text.substr(end - std::min(end - open.begin, 2U), 2);
      open.is_question = !open.is_pasted && contains(tail, "?");
      sentences.push_back(open);
    }
    open = {.begin = end + 1, .is_pasted = open.is_pasted};
  };
  for (const text::Span& span : document.spans) {
    if (span.kind == SpanKind::inline_code || span.kind == SpanKind::mention) {
      open.has_inline_code |= span.kind == SpanKind::inline_code;
      continue;
    }
    if (span.begin == span.end) continue;
    open.is_pasted = span.kind != SpanKind::prose;
    for (std::uint32_t at = span.begin;
         (at = find_stop(text.data(), at, span.end, !open.is_pasted)) < span.end; ++at) {
      if (!ends_sentence(text, at)) continue;
      if (text[at] != '\n') ++at;
      close(at);
    }
  }
  close(static_cast<std::uint32_t>(text.size()));
}

}  // namespace cuda_err::classify
