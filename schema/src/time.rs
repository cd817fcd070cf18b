//! The API server's grammars of dates and times.

/// The format `date`, as in `2006-01-02`.
pub fn is_date(text: &str) -> bool {
    let Some([year, month, day]) = numbers(text, '-', [4, 2, 2]) else {
        return false;
    };
    let days = match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        _ => 0,
    };
    (1..=days).contains(&day)
}

/// The format `date-time`. It is looser than RFC 3339: any character may start the fraction, the offset has no range, and
/// whatever follows a second `T` is ignored.
pub fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['t', 'T']);
    let (Some(date), Some(time)) = (parts.next(), parts.next()) else {
        return false;
    };
    let local = time
        .strip_suffix(['z', 'Z'])
        .or_else(|| Some(split_offset(time)?.0));
    let Some((clock, fraction)) = local.and_then(|local| local.split_at_checked(8)) else {
        return false;
    };
    let digits = fraction.strip_prefix(|mark| mark != '\n');
    is_date(date) && is_clock(clock, 2) && (fraction.is_empty() || digits.is_some_and(is_digits))
}

/// RFC 3339 as Go parses it, which is how the times in `metadata` are read.
pub fn is_go_timestamp(text: &str) -> bool {
    let Some((date, time)) = text.split_once('T') else {
        return false;
    };
    let local = time.strip_suffix('Z').or_else(|| {
        let (local, [hours, minutes]) = split_offset(time)?;
        (hours <= 24 && minutes <= 60).then_some(local)
    });
    local.is_some_and(|local| {
        let (clock, fraction) = local.split_once(['.', ',']).unwrap_or((local, "0"));
        is_date(date) && (is_clock(clock, 2) || is_clock(clock, 1)) && is_digits(fraction)
    })
}

fn split_offset(time: &str) -> Option<(&str, [u64; 2])> {
    let (local, offset) = time.rsplit_once(['+', '-'])?;
    Some((local, numbers(offset, ':', [2, 2])?))
}

fn is_clock(text: &str, hour_width: usize) -> bool {
    matches!(
        numbers(text, ':', [hour_width, 2, 2]),
        Some([0..24, 0..60, 0..60])
    )
}

fn numbers<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[u64; N]> {
    let mut parts = text.split(separator);
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number = parts
            .next()
            .filter(|part| part.len() == width && is_digits(part))?
            .parse()
            .ok()?;
    }
    parts.next().is_none().then_some(numbers)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
