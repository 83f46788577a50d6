"""What every methods paragraph ends with: checksums, versions and the works that it cites."""

from collections.abc import Mapping, Sequence

from corpuscope.core.job import InputFile

WORKS = {
    "Westermann et al.": (
        "Westermann H, Šavelka J, Walker VR, Ashley KD, Benyekhlef K. Data-Centric "
        "Machine Learning in the Legal Domain. Extended version of a JURIX 2021 paper."
    ),
    "Muhammad et al.": "Muhammad I, Bollegala D, Coenen F, Gamble C, Kearney A, Williamson P. Maintaining Curated "
    "Document Databases Using a Learning to Rank Model: The ORRCA Experience. SGAI "
    "2020. doi:10.1007/978-3-030-63799-6_26",
    "Callaghan and Müller-Hansen": "Callaghan MW, Müller-Hansen F. Statistical stopping criteria for automated "
    "screening in systematic reviews. Systematic Reviews, 2020.",
    "Calderon et al.": "Calderon N, Reichart R, Dror R. The Alternative Annotator Test for LLM-as-a-Judge. ACL 2025.",
    "Walker et al.": "Walker VR et al. BVA decisions with rhetorical roles. github.com/LLTLab/VetClaims-JSON",
    "Bhattacharya et al.": "Bhattacharya P, Paul S, Ghosh K, Ghosh S, Wyner A. Identification of Rhetorical Roles of "
    "Sentences in Indian Legal Judgments. JURIX 2019.",
    "Šavelka et al.": "Šavelka J, Xu H, Ashley K. Improving Sentence Retrieval from Case Law for Statutory "
    "Interpretation. ICAIL 2019. Case text from the Caselaw Access Project.",
    "Bannach-Brown et al.": (
        "Bannach-Brown A et al., 2019. Screening decisions from github.com/asreview/synergy-dataset (CC BY 4.0)."
    ),
}
LABELLERS = {"bva": "Walker et al.", "isc": "Bhattacharya et al.", "statint": "Šavelka et al."}


def inputs_and_software(inputs: Sequence[InputFile], versions: Mapping[str, str]) -> str:
    files = "; ".join(f"{file.name} (SHA-256 {file.sha256[:12]})" for file in inputs)
    return f"Inputs: {files}. Software: {', '.join(f'{name} {version}' for name, version in versions.items())}."


def references(paragraphs: list[str]) -> list[str]:
    return [work for cited, work in WORKS.items() if any(cited in paragraph for paragraph in paragraphs)]
