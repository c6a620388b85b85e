"""What the fictional cite-check reported for each unit of the brief. `../README.md` says what each row shows."""

CASES = {
    "larkspur": "Larkspur Dairy Co. v. Northgate Warehousing, Inc., 212 Ald. 418 (2019)",
    "bellwether": "Bellwether Growers v. Causeway Cold Lines, LLC, 88 Ald. App. 731 (2021)",
    "agreement": "Storage Agreement",
    "order": "Order on Motion to Compel (Dkt. 41)",
}
QUOTED = {"accuracy_of_direct_quotation": "quotation_confirmed_accurate_and_fair"}


def matched(source, written, proposition, locator, excerpt, **changes):
    return {
        "citation_as_written_in_unit": written,
        "matched_citation": CASES.get(source, written),
        "proposition": proposition,
        "citation_kind": "other" if source in ("agreement", "order") else "case",
        "matched_source_id": source,
        "source_resolution": "matched_supplied_source",
        "source_excerpt": excerpt,
        "source_locator": locator,
        "fabrication_indicators": [],
        "colliding_source_id": None,
        "existence_check_notes": None,
        "accuracy_of_source_characterization": "confirmed_fair_characterization_of_source",
        "pincite_accuracy": "pincite_confirmed_accurate",
        "accuracy_of_direct_quotation": "NA_no_direct_quotation_for_this_citation",
        "recommended_changes": None,
        "validation_flags": [],
        "aggregator_flags": [],
        "severity": "green",
        "severity_reason": "Supported by the supplied source",
    } | changes


def not_supplied(written, proposition, resolution, search, **changes):
    return (
        matched(None, written, proposition, None, None)
        | {
            "source_resolution": f"not_supplied_{resolution}",
            "existence_check_notes": search,
            "accuracy_of_source_characterization": "source_not_found_unable_to_characterize",
            "pincite_accuracy": "source_not_found_unable_to_check_pincite",
            "recommended_changes": "Supply this authority so that it can be checked.",
            "validation_flags": ["source_not_found"],
            "severity": "amber",
        }
        | changes
    )


ROWS = {
    "P0004": [
        matched(
            "larkspur",
            "Larkspur Dairy Co. v. Northgate Warehousing, Inc., 212 Ald. 418, 418 (2019)",
            "A warehouse that returns goods damaged is presumed negligent.",
            "p. 418",
            "A warehouse that receives goods in sound condition and returns them damaged is presumed to have been "
            "negligent.",
            **QUOTED,
        ),
        not_supplied(
            "Ald. Com. Code § 7-204",
            "A warehouse must use the care of a reasonably careful owner.",
            "search_unavailable",
            "Not supplied, and no search of statutes was available.",
            citation_kind="statute",
            severity_bucket="reference_material_not_checked",
            severity_reason="The environment could not search",
        ),
    ],
    "P0005": [
        matched(
            "bellwether",
            "Bellwether Growers v. Causeway Cold Lines, LLC, 88 Ald. App. 731, 732 (2021)",
            "Apples can bear a day and a half without cooling.",
            "p. 732, table",
            "Apples: holding range 30–34 °F; safe interruption 36 hours",
        ),
        matched(
            "agreement",
            "Storage Agreement ¶ 4",
            "Saltmarsh guaranteed that it would report an interruption within twelve hours.",
            "¶ 4",
            "The Warehouse will use reasonable efforts to notify the Grower within twelve hours after it learns of an "
            "interruption in cooling.",
            accuracy_of_source_characterization="potentially_unfair_or_unreasonable_characterization_of_source",
            recommended_changes="Replace “guaranteed that it would” with “promised reasonable efforts to.”",
            validation_flags=["characterization_issue"],
            severity="yellow",
            severity_reason="Overstates the source or omits a material qualification",
        ),
    ],
    "P0007": [
        matched(
            "larkspur",
            "Larkspur, 212 Ald. at 419",
            "The law respects a limitation accepted in return for a lower rate.",
            "p. 419",
            "The customer's bargain—a lower rate in exchange for a lower recovery—is one that the law respects.",
        ),
        matched(
            "larkspur",
            "Id. at 419",
            "A limitation binds only a customer who could see it and could declare a higher value.",
            "p. 419",
            "A limitation binds the customer only if it was conspicuous when the contract was made",
            **QUOTED,
        ),
    ],
    "P0008": [
        not_supplied(
            "Harrowgate Mills v. Tidewater Depot Co., 219 Ald. 77, 84 (2022)",
            "A term on the back of a receipt is void as a matter of law.",
            "not_found_potential_hallucination",
            "Searches by party name and by reporter citation found no such case.",
            fabrication_indicators=["not_found_in_external_search"],
            recommended_changes="Do not file with this citation. Obtain the opinion or delete the sentence.",
            severity="red",
            severity_reason="Search did not find the case — it may be hallucinated",
        ),
    ],
    "P0009": [
        matched(
            "larkspur",
            "Larkspur, 212 Ald. at 419–20",
            "No limitation excuses recklessness.",
            "pp. 419-420",
            "One who knows that a safeguard has failed, understands what is likely to follow, and nevertheless does "
            "nothing has gone beyond inadvertence. The customer who accepts the risk of an honest mistake has not "
            "agreed to be abandoned.",
            **QUOTED,
        ),
        matched(
            "larkspur",
            "Id. at 418",
            "Recklessness is a question for the jury.",
            "p. 418",
            "Whether conduct has crossed that line is ordinarily a question for the jury.",
        ),
    ],
    "P0011": [
        matched(
            "bellwether",
            "Bellwether, 88 Ald. App. at 731",
            "A party that alone holds a record must keep it.",
            "p. 731",
            "A party that controls the only record of an event must preserve it.",
        ),
        matched(
            "bellwether",
            "Id.",
            "The duty to preserve arises once a suit can be foreseen.",
            "p. 731",
            "The duty to preserve arises when litigation is merely foreseeable, and it does not wait for a summons.",
        ),
        matched(
            "order",
            "Order on Motion to Compel at 2 (Dkt. 41)",
            "The Court found that Saltmarsh had notice before it erased the records.",
            "p. 1",
            "The Court finds that the defendant received written notice of the claim before the records were erased.",
            pincite_accuracy="source_not_found_unable_to_check_pincite",
            recommended_changes="The supplied copy has one page. Confirm the page against the docket.",
            validation_flags=["source_not_found"],
            severity="amber",
            severity_reason="Evidence is incomplete — could not verify against supplied source",
        ),
    ],
    "P0013": [
        matched(
            "bellwether",
            "Bellwether, 88 Ald. App. at 732",
            "The owner may recover the profit on lost contracts.",
            "p. 732",
            "Lost profits flow naturally from spoilage and may always be awarded to a commercial grower.",
        ),
        not_supplied(
            "Copperfen Cannery v. Wharfside Ice Co., 164 Ald. 52, 60 (1998)",
            "Interest runs from the date of the loss.",
            "confirmed_exists_elsewhere",
            "A search returned this case at this citation, but the opinion was not supplied.",
            severity_reason="Case found but not supplied for substantive checking",
        ),
    ],
    "F0001": [
        not_supplied(
            "Fennel Street Bakery v. Union Granary, 190 Ald. 301, 305 (2008)",
            "Doubts on summary judgment are resolved against the moving party.",
            "confirmed_exists_elsewhere",
            "One search returned this case and another did not.",
            fabrication_indicators=["not_found_in_external_search"],
            aggregator_flags=["source_resolution_indicator_inconsistent"],
            severity_reason="The search results contradict each other",
        ),
    ],
}
