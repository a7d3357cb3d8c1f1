package writeup

import (
	"strings"
	"sync"
)

// byName turns lists of names, separated by spaces, into a table to look them up in.
func byName[T comparable](lists map[T]string) func() map[string]T {
	return sync.OnceValue(func() map[string]T {
		table := map[string]T{}
		for value, names := range lists {
			for name := range strings.FieldsSeq(names) {
				table[name] = value
			}
		}
		return table
	})
}

// latexSymbols are the commands that stand for a text, with the units of siunitx.
var latexSymbols = sync.OnceValue(func() map[string]string {
	const pairs = `
		pm ± textpm ± mp ∓ times × texttimes × cdot · div ÷ approx ≈ simeq ≈ sim ~ textasciitilde ~ texttildelow ~
		to → rightarrow → longrightarrow → textrightarrow → Rightarrow ⇒ leftarrow ← gets ← leftrightarrow ↔
		uparrow ↑ downarrow ↓ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ ll ≪ gg ≫ lesssim ≲ gtrsim ≳
		lt < gt > textless < textgreater > equiv ≡ propto ∝ in ∈ infty ∞ sqrt √ sum ∑ mid | vert | textbar |
		circ ° degree ° textdegree ° dagger † dag † ddagger ‡ ddag ‡ ast * star ⋆ bullet • prime ′ ell ℓ
		checkmark ✓ cmark ✓ xmark ✗ ldots … dots … cdots … textendash – textemdash — textminus − slash /
		S § P ¶ pounds £ euro € textdollar $ textunderscore _ textbackslash \ textperthousand ‰ ss ß LaTeX LaTeX TeX TeX
		log log ln ln exp exp min min max max
		alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta θ iota ι kappa κ
		lambda λ mu µ textmu µ upmu µ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω
		Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω
		nano n micro µ milli m centi c kilo k mega M giga G tera T kibi Ki mebi Mi gibi Gi tebi Ti per / percent %
		second s minute min hour h byte B bit bit hertz Hz watt W joule J volt V meter m metre m gram g
		kelvin K celsius °C decibel dB ns ns us µs ms ms`
	table := map[string]string{}
	for fields := strings.Fields(pairs); len(fields) > 0; fields = fields[2:] {
		table[fields[0]] = fields[1]
	}
	return table
})

// latexLayout lists the commands that produce no text, by the arguments to skip. See skip for the patterns.
var latexLayout = byName(map[string]string{
	"": `left right big Big bigl bigr Bigl Bigr centering raggedright raggedleft noindent protect relax xspace
		tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge displaystyle textstyle
		rm sf sc rmfamily sffamily scshape selectfont mathrm mathsf mathcal mathbb operatorname mathit
		hat bar tilde vec overline underline unskip ignorespaces allowbreak`,
	"o": `toprule bottomrule addlinespace footnotemark makecell thead shortstack pagebreak printbibliography`,
	"d": `vskip hskip kern mkern tabcolsep arrayrulewidth itemsep parskip parindent baselineskip looseness penalty`,
	"om": `label vspace hspace includegraphics input include usepackage documentclass bibliography bibliographystyle
		addbibresource color textcolor colorbox cellcolor arrayrulecolor rotatebox captionsetup sisetup hypersetup lstset
		pagestyle thispagestyle graphicspath phantom hphantom vphantom cline hhline noalign linespread ding index nocite
		author date address affiliation email thanks orcid lstinputlisting adjustbox Xhline stepcounter`,
	"moo":   `scalebox raisebox`,
	"omoo":  `rowcolor columncolor`,
	"oo":    `makebox framebox`,
	"ooom":  `parbox`,
	"opm":   `cmidrule`,
	"omm":   `resizebox setlength addtolength setcounter addtocounter fontsize rule fcolorbox colorlet markboth let`,
	"ommm":  `definecolor specialrule rowcolors addcontentsline`,
	"moom":  `newcommand renewcommand providecommand newcolumntype DeclareMathOperator DeclareSIUnit newtheorem`,
	"moomm": `newenvironment renewenvironment`,
})

// latexStyles are the commands that style their argument.
var latexStyles = byName(map[Style]string{
	Strong:   `textbf mathbf bm boldsymbol`,
	Emphasis: `emph textit textsl`,
	Literal:  `texttt mathtt code`,
	Struck:   `sout st cancel`,
	Script:   `textsuperscript textsubscript tnote`,
})

// latexSwitches are the commands that style the rest of their group.
var latexSwitches = byName(map[Style]string{
	Strong:   `bf bfseries boldmath`,
	Emphasis: `it itshape em`,
	Literal:  `tt ttfamily`,
})

var headingLevels = byName(map[int]string{
	1: `title part chapter`, 2: `section`, 3: `subsection`, 4: `subsubsection`, 5: `paragraph`, 6: `subparagraph`,
})

// environmentLayout lists environments by the arguments to skip after \begin. A table's column specification comes after
// those.
var environmentLayout = byName(map[string]string{
	"ooom": `minipage subtable subfigure adjustbox multicols spacing`,
	"omom": `wraptable wrapfigure`,
	"mo":   `tabular* tabularx tabulary xltabular`,
	"om":   `array`,
})

type environmentKind uint8

const (
	otherEnvironment environmentKind = iota
	tableEnvironment
	floatEnvironment
	codeEnvironment
)

var environmentKinds = byName(map[environmentKind]string{
	tableEnvironment: `tabular tabularx tabulary longtable xltabular supertabular tblr longtblr NiceTabular`,
	floatEnvironment: `table sidewaystable wraptable subtable threeparttable figure wrapfigure minipage center`,
	codeEnvironment: `verbatim Verbatim alltt lstlisting minted tikzpicture pgfpicture picture algorithmic filecontents
		equation align alignat flalign gather multline eqnarray displaymath thebibliography`,
})
