#include "core/report/LiveFormula.h"

#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr int longestFormula = 4000;

enum Binding { Sum, Product, Atom };

struct Expression
{
    QString text = "NA()";
    Binding binding = Atom;
    bool mayBeText = false; ///< Arithmetic on text is an error, but comparisons and MIN would let it pass.

    [[nodiscard]] bool isUnknown() const { return text == u"NA()"; }
    [[nodiscard]] QString bound(Binding least) const { return binding >= least ? text : '(' + text + ')'; }
    [[nodiscard]] QString number() const { return mayBeText ? text + "+0" : text; }
};

Expression constant(double value)
{
    return isMissing(value) ? Expression() : Expression{exactNumber(value).toUpper(), value < 0 ? Sum : Atom};
}

class Translator
{
public:
    Translator(const FormulaResults& sheet, const CellFinder& find) : m_sheet(sheet), m_find(find) {}

    Expression translate(FormulaCell cell)
    {
        Expression result = m_isTooLong ? Expression() : expand(cell);
        m_isTooLong |= result.text.size() > longestFormula;
        return m_isTooLong ? Expression() : result;
    }

    [[nodiscard]] bool isTooLong() const { return m_isTooLong; }

private:
    Expression expand(FormulaCell cell)
    {
        const Node& node = m_sheet.graph()[cell.node];
        const double value = m_sheet.value(cell.node, cell.position);
        if (const QString name = m_find(cell); !name.isEmpty())
            return {name, Atom, true};
        if (node.operands.empty() || isPeerStatistic(node.op))
            return constant(value);
        if (looksBack(node.op)) {
            const int previous = m_sheet.earlier(node.op, cell.position);
            return previous < 0 ? Expression() : translate({node.operands[0], previous});
        }
        std::vector<Expression> in;
        for (const NodeId operand : node.operands)
            in.push_back(translate({operand, cell.position}));
        if (const int months = m_sheet.facts().months(m_sheet.rows()[cell.position]); node.op == Op::Annual)
            return months == 12 || in[0].isUnknown()
                       ? in[0]
                       : Expression{in[0].bound(Product) + "*12/" + QString::number(months), Product};
        if (node.op == Op::NonFinancial || node.op == Op::Dollars)
            return gapOfRow(m_sheet, cell) == GapKind::None ? in[0] : Expression();
        return combine(node, in);
    }

    [[nodiscard]] Expression combine(const Node& node, const std::vector<Expression>& in) const
    {
        const Expression& a = in.front();
        const Expression& b = in.back();
        switch (node.op) {
        case Op::Named:
        case Op::Assumed:
            return a;
        case Op::First:
            if (a.isUnknown() || b.isUnknown())
                return a.isUnknown() ? b : a;
            return Expression{QString("IFERROR(%1,%2)").arg(a.number(), b.number())};
        case Op::Known:
            return {QString("IF(ISNUMBER(%1),1,0)").arg(a.text)};
        case Op::If:
            return {QString("IF(%1<>0,%2,%3)").arg(a.number(), in[1].number(), b.number())};
        case Op::And:
            return {QString("IF(OR(IFERROR(%1=0,FALSE),IFERROR(%2=0,FALSE)),0,IF(AND(%1<>0,%2<>0),1))")
                        .arg(a.number(), b.number())};
        case Op::Or:
            return {QString("IF(OR(IFERROR(%1<>0,FALSE),IFERROR(%2<>0,FALSE)),1,%1+%2)")
                        .arg(a.number(), b.number())};
        case Op::Trend:
            return {QString("IFERROR(%1+(%2-%4)/2+0*%3,(4*%1+%2-2*%3)/3)")
                        .arg(a.bound(Atom), in[1].bound(Atom), in[2].bound(Atom), b.bound(Atom))};
        default:
            return std::ranges::any_of(in, &Expression::isUnknown) ? Expression() : arithmetic(node, a, b);
        }
    }

    [[nodiscard]] Expression arithmetic(const Node& node, const Expression& a, const Expression& b) const
    {
        static const std::map<Op, QString> calls{{Op::Positive, "IF(%1>0,%1,NA())"},
                                                 {Op::Not, "IF(%1=0,1,0)"},
                                                 {Op::Abs, "ABS(%1)"},
                                                 {Op::Ln, "LN(%1)"},
                                                 {Op::Sqrt, "SQRT(%1)"},
                                                 {Op::Exp, "EXP(%1)"},
                                                 {Op::NormalCdf, "NORMSDIST(%1)"},
                                                 {Op::Power, "POWER(%1,%2)"},
                                                 {Op::Min, "MIN(%1,%2)"},
                                                 {Op::Max, "MAX(%1,%2)"},
                                                 {Op::Less, "IF(%1<%2,1,0)"},
                                                 {Op::LessOrEqual, "IF(%1<=%2,1,0)"},
                                                 {Op::Greater, "IF(%1>%2,1,0)"},
                                                 {Op::GreaterOrEqual, "IF(%1>=%2,1,0)"},
                                                 {Op::Equal, "IF(%1=%2,1,0)"},
                                                 {Op::Unequal, "IF(%1<>%2,1,0)"}};
        switch (node.op) {
        case Op::Add:
            return {a.text + '+' + b.bound(Product), Sum};
        case Op::Subtract:
            return {a.text + '-' + b.bound(Product), Sum};
        case Op::Negate:
            return {'-' + a.bound(Atom), Sum};
        case Op::Multiply:
            return {a.bound(Product) + '*' + b.bound(Atom), Product};
        case Op::Divide: { // MAX turns a negative denominator into a division by zero
            const bool isConstant = m_sheet.graph()[node.operands[1]].op == Op::Number;
            return {a.bound(Product) + '/' + (isConstant ? b.text : "MAX(0," + b.text + ')'), Product};
        }
        case Op::Average:
            return {QString("(%1+%2)/2").arg(a.text, b.bound(Product)), Product};
        case Op::Growth:
            return {QString("(%1-%2)/ABS(%3)").arg(a.text, b.bound(Product), b.text), Product};
        default:
            return {node.operands.size() == 1 ? calls.at(node.op).arg(a.number())
                                              : calls.at(node.op).arg(a.number(), b.number())};
        }
    }

    const FormulaResults& m_sheet;
    const CellFinder& m_find;
    bool m_isTooLong = false;
};

} // namespace

QString liveFormula(const FormulaResults& sheet, FormulaCell cell, const CellFinder& find)
{
    Translator translator(sheet, find);
    const Expression whole = translator.translate(cell);
    return translator.isTooLong() ? QString() : whole.number();
}

} // namespace tickmark
