// Vectors of words, and the counting circuits that every kernel is made of. Each bit is a different cell, so a number
// is spread over several vectors, one for each of its binary digits. Highway includes this once for each target.
#if defined(TOPOLIFE_BITS_VECTORS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPOLIFE_BITS_VECTORS_INL_HPP
#undef TOPOLIFE_BITS_VECTORS_INL_HPP
#else
#define TOPOLIFE_BITS_VECTORS_INL_HPP
#endif

#include <hwy/highway.h>

#include "bits/plane.hpp"

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using words_tag = hn::CappedTag<word, vector_words>;
using bit_vector = hn::Vec<words_tag>;

HWY_INLINE std::size_t vector_length() { return hn::Lanes(words_tag{}); }
HWY_INLINE bit_vector load(const word* from) { return hn::LoadU(words_tag{}, from); }
HWY_INLINE void put(bit_vector bits, word* to) { hn::StoreU(bits, words_tag{}, to); }

/// The same bits, but the compiler must have them in a register as they are. Left to itself, g++ loads a value again
/// for each use, and regroups a circuit into a longer one.
HWY_INLINE bit_vector pinned(bit_vector bits) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  asm("" : "+v"(bits.raw));
#endif
  return bits;
}

/// The same for a step of a circuit, which is best left free where one instruction can do any two steps.
HWY_INLINE bit_vector gate_of(bit_vector bits) { return HWY_TARGET == HWY_AVX2 ? pinned(bits) : bits; }

HWY_INLINE bit_vector choose(bit_vector which, bit_vector yes, bit_vector no) {
  return hn::Xor(no, hn::And(which, hn::Xor(yes, no)));
}

/// The ones of `a + b + c`.
HWY_INLINE bit_vector parity(bit_vector a, bit_vector b, bit_vector c) { return hn::Xor3(a, b, c); }

/// The twos of `a + b + c`.
HWY_INLINE bit_vector majority(bit_vector a, bit_vector b, bit_vector c) { return choose(hn::Xor(a, b), c, a); }

/// Conway's rule, from the ones and the twos of three rows' sums of three cells. Each three bits are given as whether
/// their sum is odd, and whether it is *mixed*: 1 or 2. That tells the four sums apart more cheaply than a carry does.
///
/// With A the sum of the ones and B of the twos, the nine cells hold A + 2B. A cell lives on a total of 3, or of 4 if
/// it is alive: (A, B) is (3, 0), (1, 1), (2, 1) or (0, 2), and the total is 3 when A is odd. In those four, and no
/// others, B is odd just when A is mixed, and B is mixed just when A is not 3.
HWY_INLINE bit_vector conway(bit_vector self, bit_vector a_odd, bit_vector a_mixed, bit_vector b_odd,
                             bit_vector b_mixed) {
  const bit_vector a_is_three = hn::AndNot(a_mixed, a_odd);
  return hn::AndNot(hn::Xor(b_odd, a_mixed), hn::And(hn::Xor(b_mixed, a_is_three), hn::Or(a_odd, self)));
}

}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
