//! Factoring, to find a board's least period from a multiple of it.

/// The primes that divide `number`, each once and in rising order, by trial division.
pub(crate) fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut candidate = 2;
    while candidate <= number / candidate {
        if number.is_multiple_of(candidate) {
            primes.push(candidate);
            while number.is_multiple_of(candidate) {
                number /= candidate;
            }
        }
        candidate += 1;
    }
    // What is left has no factor up to its square root.
    if number > 1 {
        primes.push(number);
    }
    primes
}
