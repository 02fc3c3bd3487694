#include "core/import/Numbers.h"

#include "core/statements/Source.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <span>

namespace tickmark::importing {
namespace {

using Words = std::initializer_list<std::string_view>;

bool isDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool isAnyOf(std::string_view text, Words words)
{
    return std::ranges::any_of(words, [&](std::string_view word) {
        return text.size() == word.size() && qstrnicmp(text.data(), word.data(), text.size()) == 0;
    });
}

bool takePrefix(std::string_view& text, Words words)
{
    const auto* word =
        std::ranges::find_if(words, [&](std::string_view each) { return text.starts_with(each); });
    if (word != words.end())
        text.remove_prefix(word->size());
    return word != words.end();
}

bool takeSuffix(std::string_view& text, Words words)
{
    const auto* word =
        std::ranges::find_if(words, [&](std::string_view each) { return text.ends_with(each); });
    if (word != words.end())
        text.remove_suffix(word->size());
    return word != words.end();
}

double plainNumber(std::string_view text)
{
    double value = 0;
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return result.ec == std::errc() && result.ptr == text.data() + text.size() && std::isfinite(value)
               ? value
               : missing;
}

/// Digits in groups of three, or of two as in India, then an optional fraction and exponent.
double groupedNumber(std::string_view text, NumberFormat format)
{
    const bool isPoint = format == NumberFormat::DecimalPoint;
    std::string plain;
    int groups = 0;
    size_t run = 0;
    bool hasPairs = false;
    while (!text.empty()) {
        if (isDigit(text.front())) {
            plain.push_back(text.front());
            text.remove_prefix(1);
            ++run;
        } else if (takePrefix(text, {isPoint ? "," : ".", " ", "'", "’", "\u00a0", "\u202f", "\u2009"})) {
            const bool fits =
                groups == 0 ? run >= 1 && run <= 3 && plain.front() != '0' : run == 2 || run == 3;
            if (!fits || (groups > 0 && hasPairs && run == 3) ||
                (groups > 0 && run == 2 && !hasPairs && plain.size() > 4))
                return missing;
            hasPairs = groups > 0 && run == 2;
            ++groups;
            run = 0;
        } else {
            break;
        }
    }
    if (groups > 0 && run != 3)
        return missing;
    if (takePrefix(text, {isPoint ? "." : ","}))
        plain.push_back('.');
    return plain.empty() ? missing : plainNumber(plain.append(text));
}

/// Whether text such as "1,200 Dr" or "75CR." ends in the mark. If so, takes the mark off.
bool takeSide(std::string_view& text, std::string_view mark)
{
    const size_t size = mark.size() + text.ends_with('.');
    const bool isMarked = text.size() > size && isAnyOf(text.substr(text.size() - size, mark.size()), {mark});
    text.remove_suffix(isMarked ? size : 0);
    return isMarked;
}

/// A number's surroundings: signs, brackets, currency and unit.
struct Dress
{
    int minusSigns = 0;
    int openBrackets = 0;
    CellValue::Kind kind = CellValue::Kind::Number;
    double unit = 1;
};

/// A bare k or m is a unit only in a stored number: as text, 10k may be a form and 12m a period.
Dress undress(std::string_view& text, bool isStored)
{
    static const std::array<std::pair<std::string_view, double>, 6> units{
        {{"k", 1e3}, {"m", 1e6}, {"万亿", 1e12}, {"亿", 1e8}, {"万", 1e4}, {"bn", 1e9}}};
    const Words currencies{"US$", "HK$", "NT$", "A$",  "C$",  "R$",  "$",   "£",   "€",   "¥",   "￥",  "₹",
                           "₩",   "元",  "Rs.", "Rs",  "kr.", "kr",  "USD", "EUR", "GBP", "CNY", "RMB", "JPY",
                           "INR", "CHF", "CAD", "AUD", "HKD", "SEK", "NOK", "DKK", "PLN", "zł"};
    const Words minuses{"-", "−", "–"};
    Dress dress;
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        text = trimmed(text);
        if (std::ranges::none_of(text, isDigit)) { // as in "$ -", whose dash is no sign
            takePrefix(text, currencies);
            takeSuffix(text, currencies);
            continue;
        }
        const bool opens = takePrefix(text, {"("});
        dress.minusSigns += opens + takePrefix(text, minuses) + takeSuffix(text, minuses);
        dress.openBrackets += opens - takeSuffix(text, {")"});
        takePrefix(text, {"+", "'"});
        takePrefix(text, currencies);
        takeSuffix(text, currencies);
        if (dress.kind != CellValue::Kind::Number)
            continue;
        if (takeSuffix(text, {"%"}))
            dress.kind = CellValue::Kind::Percent;
        for (const auto& [word, unit] : std::span(units).subspan(isStored ? 0 : 2)) {
            if (dress.kind == CellValue::Kind::Number && takeSuffix(text, {word})) {
                dress.kind = CellValue::Kind::Scaled;
                dress.unit = unit;
            }
        }
    }
    return dress;
}

} // namespace

double CellValue::amount(double scale, const LineItem* item) const
{
    const double whole = kind == Kind::Number ? scaled(value, scale) : value;
    return hasSide && item && item->isCredit ? 0 - whole : whole;
}

CellValue readCell(GridCell cell, NumberFormat format)
{
    std::string_view text = cell.text;
    if (text.empty())
        return {};
    if (cell.isNumber || (format == NumberFormat::DecimalPoint && text != "000")) {
        if (const double value = plainNumber(text); !isMissing(value))
            return {CellValue::Kind::Number, value};
    }
    if (isAnyOf(text, {"na",   "n/a",  "n.a.", "n.a",  "nan",     "null",  "none",   "?",
                       ".",    "..",   "--",   "---",  "nm",      "n.m.",  "n/m",    "inf",
                       "-inf", "<na>", "\\N",  "#n/a", "#div/0!", "#num!", "#null!", "不适用"}))
        return {};
    if (text.size() > 64)
        return {CellValue::Kind::Text};
    if (text.find("\xef\xbc") != std::string_view::npos) { // full-width forms
        const QByteArray plain = cell.toString().normalized(QString::NormalizationForm_KC).toUtf8();
        if (!plain.contains("\xef\xbc"))
            return readCell({{plain.constData(), size_t(plain.size())}}, format);
    }
    const bool isCredit = takeSide(text, "cr");
    const bool hasSide = isCredit || takeSide(text, "dr");
    const Dress dress = undress(text, cell.isNumber);
    if (isAnyOf(text, {"-", "–", "—", "−", "―", "nil"}))
        return {CellValue::Kind::Nil, 0};
    if (text == "000") // as in the heading £'000
        return {CellValue::Kind::Text};
    const double size = groupedNumber(text, cell.isNumber ? NumberFormat::DecimalPoint : format);
    // Tables copied from a web page have the closing bracket in the next cell.
    if (isMissing(size) || dress.minusSigns + hasSide > 1 || dress.openBrackets < 0)
        return {CellValue::Kind::Text};
    double value = size;
    if (dress.kind == CellValue::Kind::Percent)
        value = size / 100;
    else if (dress.unit != 1)
        value = scaled(size, dress.unit);
    return {dress.kind, dress.minusSigns > 0 || isCredit ? -value : value, hasSide};
}

CellValue readCellEitherWay(GridCell cell)
{
    const CellValue figure = readCell(cell, NumberFormat::DecimalPoint);
    return figure.kind == CellValue::Kind::Text ? readCell(cell, NumberFormat::DecimalComma) : figure;
}

void FormatClues::note(const Grid& grid, int row, int column)
{
    const GridCell cell = grid.at(row, column);
    for (const auto& [mark, first] : {std::pair("cr", &credit), std::pair("dr", &debit)}) {
        if (std::string_view text = cell.text;
            !first->grid && takeSide(text, mark) && readCellEitherWay(cell).hasSide)
            *first = {&grid, row, column};
    }
    // Once one format is proved, only a number with a comma can add anything.
    if (cell.isNumber || (cell.text.find(',') == std::string_view::npos &&
                          (point.grid || cell.text.find('.') == std::string_view::npos)))
        return;
    const bool isPoint = readCell(cell, NumberFormat::DecimalPoint).isNumber();
    const bool isComma = readCell(cell, NumberFormat::DecimalComma).isNumber();
    Spot& oneWay = isPoint ? point : comma;
    Spot& first = isPoint && isComma ? ambiguous : oneWay;
    if ((isPoint || isComma) && !first.grid)
        first = {&grid, row, column};
}

void FormatClues::add(const FormatClues& other)
{
    for (const auto member : {&FormatClues::point, &FormatClues::comma, &FormatClues::ambiguous,
                              &FormatClues::credit, &FormatClues::debit}) {
        if (!(this->*member).grid)
            this->*member = other.*member;
    }
}

} // namespace tickmark::importing
