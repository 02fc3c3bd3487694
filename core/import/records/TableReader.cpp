#include "core/import/records/TableReader.h"

#include "core/import/DocumentTable.h"
#include "core/import/choice/Amounts.h"
#include "core/import/choice/Conventions.h"
#include "core/import/choice/Signs.h"
#include "core/import/choice/SourceBuilder.h"
#include "core/import/records/RepeatedRows.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <numeric>

namespace tickmark::importing {
namespace {

using Kind = Role::Kind;

/// "1.0" and "1" are one value, as are "Yes" and "YES".
QString labelKey(const QString& text)
{
    bool isNumber = false;
    const double number = QString(text).replace(',', '.').toDouble(&isNumber);
    return isNumber ? QString::number(number) : text.toCaseFolded();
}

class TableReader
{
public:
    TableReader(const RecordTable& table, const Records& records, const ImportOptions& options,
                ImportLog& log)
        : m_table(table), m_grid(*table.grid), m_records(records), m_options(options), m_log(log)
    {
        for (const Record& record : records.rows) {
            m_lines.push_back(record.line);
            m_source.rows.push_back(record.key);
            m_source.fileRows.push_back(record.line + 1);
        }
        m_source.companies = records.companies;
        m_source.codes = records.codes;
        m_source.hasYearsFromEnds = records.hasYearsFromEnds;
        m_units = levelsOf(m_grid, table.find(Kind::Unit), m_lines);
    }

    Result<Source> read(Progress progress)
    {
        const bool hasFigures = std::ranges::any_of(m_table.columns, &TableColumn::holdsFigures);
        const bool isNamed = m_table.naming() != nullptr;
        const bool hasDocuments = std::ranges::any_of(m_table.columns, [](const TableColumn& column) {
            return column.role.kind == Kind::Text &&
                   (column.certainty == Certainty::Chosen || namesText(column.header));
        });
        if (!hasFigures && !hasDocuments && isNamed)
            m_source.kind = SourceKind::Annotations;
        if (!m_table.has(Kind::FirstYear))
            TRY(refuseRepeats(hasFigures));
        TRY(addFigures(progress));
        settleConventions(m_source, m_log);
        for (const TableColumn& column : m_table.columns)
            TRY(addOther(column));
        if (m_source.kind == SourceKind::Annotations)
            TRY(finishAnnotations());
        else
            addCurrencies();
        if (m_source.columns.empty() || (!hasFigures && !isNamed && !m_table.has(Kind::Label)))
            return Error{m_grid.name(), tr("The table holds no figures."),
                         tr("Check the separator, and that the figures have a header row."),
                         Setting::Separator};
        return std::move(m_source);
    }

private:
    [[nodiscard]] QString placeOf(const TableColumn& column) const
    {
        return m_grid.name().isEmpty() ? column.header : m_grid.name() + ", " + column.header;
    }

    void add(const TableColumn& column, Column values)
    {
        m_source.columns.push_back({.column = std::move(values), .places = {placeOf(column)}});
    }

    /// A list of cases may name a company-year twice; a table of figures or of mixed labels may not.
    [[nodiscard]] Result<void> refuseRepeats(bool hasFigures) const
    {
        const std::vector<size_t> order = orderByPeriod(m_records);
        const auto repeat = std::ranges::adjacent_find(order, [&](size_t first, size_t second) {
            return isSamePeriod(m_records.rows[first], m_records.rows[second]) &&
                   (hasFigures || m_table.cell(m_lines[first], Kind::Label).text !=
                                      m_table.cell(m_lines[second], Kind::Label).text);
        });
        if (repeat == order.end())
            return {};
        const int year = m_source.rows[*repeat].year;
        const QString name = m_source.companies[m_source.rows[*repeat].company];
        const QString earlier = QString::number(m_lines[*repeat] + 1);
        return Error{
            describe({&m_grid, m_lines[*std::next(repeat)]}),
            year == noYear
                ? tr("%1 is repeated: it is also on row %2, and no column gives the year.").arg(name, earlier)
                : tr("%1 %2 is repeated: it is also on row %3.").arg(name, QString::number(year), earlier),
            tr("Delete one of the rows, or name the columns that tell them apart."), Setting::Role};
    }

    [[nodiscard]] bool covers(const TableColumn& column, size_t row) const
    {
        return column.dated.year == noYear || column.dated.year == m_source.rows[row].year;
    }

    /// By level of the unit column, with rows that state none last.
    [[nodiscard]] std::vector<StatedUnit> unitsOf(const TableColumn& column) const
    {
        std::vector<StatedUnit> units;
        for (const QString& text : m_units.texts + QStringList{QString()})
            units.push_back(column.unit.within(readUnit(text)).within(m_table.unit));
        return units;
    }

    /// Where companies differ in how they print a cost, each is read by its own figures.
    void normaliseSigns(std::vector<double>& values, const LineItem& item, const CaptionMatch& match) const
    {
        constexpr double leastShareOfOtherSign = 0.1;
        const auto negatives = double(std::ranges::count_if(values, [](double value) { return value < 0; }));
        if (negatives == 0 && !match.isNegated)
            return;
        const auto positives = double(std::ranges::count_if(values, [](double value) { return value > 0; }));
        const bool areMixed =
            item.isCost && !match.isNegated &&
            std::min(negatives, positives) >= leastShareOfOtherSign * (negatives + positives);
        std::vector<std::vector<double>> byCompany(areMixed ? m_source.companies.size() : 0);
        for (size_t row = 0; areMixed && row < values.size(); ++row)
            byCompany[m_source.rows[row].company].push_back(values[row]);
        std::vector signs(m_source.companies.size(), usualSign(values, item, match));
        for (size_t company = 0; company < byCompany.size(); ++company)
            signs[company] = usualSign(byCompany[company], item, match);
        for (size_t row = 0; row < values.size(); ++row)
            values[row] = signs[m_source.rows[row].company] * values[row] + 0.0;
    }

    [[nodiscard]] Result<std::vector<double>> figuresOf(const TableColumn& column) const
    {
        const LineItem* item = column.role.item;
        std::vector<double> scales;
        for (const StatedUnit& unit : unitsOf(column))
            scales.push_back(item ? scaleFor(*item, unit, m_options) : 1);
        const bool isFlow =
            item && (item->statement == Statement::Income || item->statement == Statement::CashFlow);
        std::vector<double> values(m_lines.size(), missing);
        for (size_t row = 0; row < values.size(); ++row) {
            if (!covers(column, row))
                continue;
            const CellValue figure = readCell(m_grid.at(m_lines[row], column.index), m_table.format);
            if (figure.kind == CellValue::Kind::Text)
                return notANumber({&m_grid, m_lines[row], column.index}, column.header);
            // Among ratios a dash means "undefined".
            const bool isUnknown = (figure.kind == CellValue::Kind::Nil && !item) ||
                                   (isFlow && m_records.rows[row].hasBalancesOnly());
            const double scale = m_units.ofRow[row] < 0 ? scales.back() : scales[m_units.ofRow[row]];
            values[row] = isUnknown ? missing : figure.amount(scale, item);
        }
        if (item)
            normaliseSigns(values, *item, column.match);
        return values;
    }

    Result<void> addFigures(Progress progress)
    {
        std::vector<const TableColumn*> columns;
        for (const TableColumn& column : m_table.columns) {
            if (column.holdsFigures())
                columns.push_back(&column);
        }
        TRY_ASSIGN(auto figures, parallelMap<std::vector<double>>(int(columns.size()), [&](int index) {
                       progress.advance(1.0 / double(columns.size()));
                       return progress.isCancelled() ? Error::cancelled() : figuresOf(*columns[index]);
                   }));
        std::vector<Line> lines;
        for (size_t index = 0; const TableColumn* column : columns) {
            std::vector<double>& values = figures[index++];
            const LineItem* item = column->role.item;
            if (item)
                noteUnits(*column);
            if (item && isComposed(*item))
                lines.push_back(lineOf(*column, values));
            else if (item)
                merge(*column, {ColumnKind::Item, item->id, std::move(values)});
            else
                merge(*column,
                      {column->role.kind == Kind::Indicator ? ColumnKind::Indicator : ColumnKind::Unmatched,
                       column->dated.name, std::move(values)});
        }
        addLines(m_source, std::move(lines));
        makeLinesOfColumns(m_source, false);
        if (std::ranges::any_of(m_records.rows, &Record::hasBalancesOnly))
            m_log.warn(balancesOnlyWarning());
        return {};
    }

    /// Whether an item has several columns for one year, or a code that overlaps another column's. Its
    /// columns then become lines. Other items stay plain columns, which is much quicker.
    [[nodiscard]] bool isComposed(const LineItem& item) const
    {
        const auto overlap = [](const TableColumn& first, const TableColumn& second) {
            return first.role.item == second.role.item ||
                   entriesContaining(first.match.entry).contains(second.match.entry) ||
                   (first.match.needsAdjusting &&
                    (second.match.is("minority_income") || second.match.is("preferred_stock")));
        };
        for (const TableColumn& own : m_table.columns) {
            const auto isRelated = [&](const TableColumn& other) {
                return &other != &own && other.role.item && other.dated.year == own.dated.year &&
                       (overlap(own, other) || overlap(other, own));
            };
            if (own.role.item == &item && std::ranges::any_of(m_table.columns, isRelated))
                return true;
        }
        return false;
    }

    Line lineOf(const TableColumn& column, const std::vector<double>& values)
    {
        CaptionMatch match = column.match;
        match.item = column.role.item;
        Line line = Line::flat(column.header, match, m_options.roles);
        const auto place = qint32(m_source.places.size());
        m_source.places << placeOf(column);
        for (int row = 0; row < std::ssize(values); ++row) {
            if (!isMissing(values[row]))
                line.own.amounts.push_back({row, values[row], place, m_lines[row] + 1});
        }
        return line;
    }

    void noteUnits(const TableColumn& column)
    {
        std::vector<StatedUnit> units = unitsOf(column);
        if (std::ranges::count(m_units.ofRow, -1) == 0)
            units.pop_back();
        for (const StatedUnit& unit :
             column.role.item->measure == Measure::Money ? units : std::vector<StatedUnit>())
            noteUnit(unit, m_options, m_source, m_log);
    }

    /// Several columns may hold the years of one figure.
    void merge(const TableColumn& column, Column figures)
    {
        const auto [known, isNew] = m_merged.try_emplace({figures.kind, figures.id}, m_source.columns.size());
        if (isNew)
            return add(column, std::move(figures));
        SourceColumn& earlier = m_source.columns[known->second];
        std::ranges::transform(earlier.column.values, figures.values, earlier.column.values.begin(),
                               addParts);
        const auto place = qint32(earlier.places.size());
        earlier.places << placeOf(column);
        earlier.placeOf.resize(m_lines.size());
        for (size_t row = 0; row < m_lines.size(); ++row)
            earlier.placeOf[row] = covers(column, row) ? place : earlier.placeOf[row];
    }

    [[nodiscard]] Column textsOf(const TableColumn& column, ColumnKind kind) const
    {
        const Levels levels = levelsOf(m_grid, &column, m_lines);
        Column texts{.kind = kind, .id = column.header, .levels = levels.texts};
        for (const int level : levels.ofRow)
            texts.values.push_back(level < 0 ? missing : level);
        return texts;
    }

    Result<void> addOther(const TableColumn& column)
    {
        static const std::map<Kind, ColumnKind> textKinds{{Kind::Category, ColumnKind::Category},
                                                          {Kind::Text, ColumnKind::Text},
                                                          {Kind::Industry, ColumnKind::Industry}};
        if (column.role.kind == Kind::Label)
            return addLabel(column);
        if (column.role.kind == Kind::Fold)
            return addFolds(column);
        if (textKinds.contains(column.role.kind))
            add(column, textsOf(column, textKinds.at(column.role.kind)));
        return {};
    }

    Result<void> addFolds(const TableColumn& column)
    {
        Column folds{.kind = ColumnKind::Fold, .id = column.header};
        for (const int line : m_lines) {
            const CellValue figure = readCell(m_grid.at(line, column.index), m_table.format);
            if (figure.kind != CellValue::Kind::Blank &&
                !(figure.isNumber() && figure.value >= -1 && figure.value < 1e9 &&
                  figure.value == std::floor(figure.value)))
                return Error{m_grid.cellName(line, column.index),
                             tr("\"%1\" is not a fold.").arg(m_grid.textAt(line, column.index).left(60)),
                             tr("Number the folds from 0, with -1 for rows that are only trained on.")};
            folds.values.push_back(figure.value);
        }
        add(column, std::move(folds));
        return {};
    }

    /// Whether each text is the positive class: by the user's word, or else by its own meaning.
    Result<std::vector<bool>> classesOf(const TableColumn& column, const QStringList& texts)
    {
        const auto isChosen = [&](const QString& text) {
            return std::ranges::count(m_options.positives, labelKey(text), labelKey) > 0;
        };
        const auto means = [](const char* list, const QString& text) {
            const QString key = labelKey(text);
            return !key.startsWith('-') && !key.contains('.') && isWord(list, key);
        };
        const bool hasChoice = std::ranges::any_of(texts, isChosen);
        m_log.hasChosenPositive |= hasChoice;
        std::vector<bool> classes;
        for (const QString& text : texts) {
            classes.push_back(hasChoice ? isChosen(text) : means("positive", text));
            if (!hasChoice && !classes.back() && !means("negative", text))
                return Error{describe({m_table.grid, -1, column.index}),
                             tr("It is not clear which value of \"%1\" is the positive class: it has %2.")
                                 .arg(column.header, texts.mid(0, 8).join(", ")),
                             tr("Name the value that marks a fraud or a failure."), Setting::Positive};
        }
        return classes;
    }

    Result<void> addLabel(const TableColumn& column)
    {
        Column label = textsOf(column, ColumnKind::Label);
        m_log.labelValues += label.levels.mid(0, 50);
        TRY_ASSIGN(const std::vector<bool> classes, classesOf(column, label.levels));
        for (double& value : label.values)
            value = isMissing(value) ? missing : double(classes[size_t(value)]);
        QStringList names{"0", "1"};
        for (qsizetype level = label.levels.size() - 1; level >= 0; --level)
            names[classes[level]] = label.levels[level];
        label.levels = names;
        m_log.positive = names.last();
        add(column, std::move(label));
        return {};
    }

    void addCurrencies()
    {
        StatedUnit stated = m_table.unit;
        for (const TableColumn& column : m_table.columns)
            stated = column.role.item ? stated.within(column.unit) : stated;
        const Levels given =
            m_table.has(Kind::Currency) ? levelsOf(m_grid, m_table.find(Kind::Currency), m_lines) : m_units;
        QStringList codes;
        for (const QString& text : given.texts) {
            const QString code = readUnit(text.toUpper()).currency;
            codes.append(code.isEmpty() && m_table.has(Kind::Currency) ? text.toUpper() : code);
        }
        setCurrencies(m_source, m_options,
                      [&](size_t row) { return codes.value(given.ofRow[row], stated.currency); });
    }

    /// A bare list of company-years is a list of positives, which says nothing of the rest.
    Result<void> finishAnnotations()
    {
        const bool isDated = m_table.dating() || m_table.has(Kind::FirstYear);
        if (!m_table.has(Kind::Label) && !m_table.has(Kind::Industry) && !m_table.has(Kind::Fold) &&
            !m_table.has(Kind::Text) && (isDated || m_options.areOthersClean))
            m_source.columns.push_back(
                {{ColumnKind::Label, m_options.labelName, std::vector(m_lines.size(), 1.0), {"0", "1"}}});
        const bool isPositivesOnly = std::ranges::any_of(m_source.columns, [](const SourceColumn& each) {
            return each.column.kind == ColumnKind::Label && std::ranges::count(each.column.values, 0.0) == 0;
        });
        if (isPositivesOnly && !m_options.areOthersClean)
            return Error{m_grid.name(),
                         tr("The list has positives only, and does not say whether the other company-years "
                            "are clean."),
                         tr("Say whether they are clean or unknown."), Setting::OthersClean};
        m_source.areOthersClean = m_options.areOthersClean.value_or(false);
        return {};
    }

    const RecordTable& m_table;
    const Grid& m_grid;
    const Records& m_records;
    const ImportOptions& m_options;
    ImportLog& m_log;
    std::vector<int> m_lines;
    Levels m_units;
    Source m_source;
    std::map<std::pair<ColumnKind, QString>, size_t> m_merged; ///< Indexes of the source's columns.
};

} // namespace

Result<Source> readTable(const RecordTable& table, const Records& records, const ImportOptions& options,
                         ImportLog& log, Progress progress)
{
    return TableReader(table, records, options, log).read(progress);
}

} // namespace tickmark::importing
